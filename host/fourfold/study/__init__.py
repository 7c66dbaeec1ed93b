"""Positions to practise on: proved puzzles, and a player's own mistakes."""

from fourfold.study.attempt import CHECKING, Attempt
from fourfold.study.exercise import Exercise
from fourfold.study.mistakes import mistakes_in
from fourfold.study.puzzles import puzzles, solved

__all__ = ["CHECKING", "Attempt", "Exercise", "mistakes_in", "puzzles", "solved"]
