"""The match server: turn-based matches between named players, kept in one SQLite file."""
