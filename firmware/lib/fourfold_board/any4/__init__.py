"""How Any4 is read from the table and shown. It is loaded only for a game of Any4."""
