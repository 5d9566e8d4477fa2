"""The parts of the board. Each is drawn from plain values, so that it can be remembered."""
