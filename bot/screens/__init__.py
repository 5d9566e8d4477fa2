"""What players see. A screen is a pure function from views to blocks of text and controls."""
