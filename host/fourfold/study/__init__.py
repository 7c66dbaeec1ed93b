"""Learning from games: their analysis, proved puzzles, and a player's own mistakes."""
