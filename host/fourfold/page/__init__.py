"""What the host and the match server both need to show a game to people."""
