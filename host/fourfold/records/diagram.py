"""A board as lines of text."""

from fourfold_games.pictures import diagram

__all__ = ["diagram"]
