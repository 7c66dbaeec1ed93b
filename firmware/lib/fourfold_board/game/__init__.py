"""The game on the table: its state, its referee, and all that can be done to it."""
