"""Positions to practise on: proved puzzles, and a player's own mistakes."""

from fourfold.practice._exercise import Exercise
from fourfold.practice._mistakes import mistakes_in
from fourfold.practice._puzzles import puzzles, solved
from fourfold.practice.attempt import CHECKING, Attempt

__all__ = ["CHECKING", "Attempt", "Exercise", "mistakes_in", "puzzles", "solved"]
