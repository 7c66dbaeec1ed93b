"""The host beside a board: it answers for the computer, keeps the games, and feeds the page."""
