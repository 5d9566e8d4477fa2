"""Measurements, beside the peers that the targets are set against. `make bench` runs them."""
