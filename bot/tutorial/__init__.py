"""A private, guided game: the real engine and the real screens, with one control at a time."""
