"""Questions about a position. Nothing here changes one, or sees a hidden card."""
