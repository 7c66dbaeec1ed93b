"""The host's end of the serial link: finding a board's port, and talking to it."""
