"""What a finished game leaves behind: a poster, a screening and a review."""
