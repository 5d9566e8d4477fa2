"""Whole games played by computer players, and what they add up to."""

from engine.simulation.playing import Record, play_game
from engine.simulation.policies import PolicyName

__all__ = ["PolicyName", "Record", "play_game"]
