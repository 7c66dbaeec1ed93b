"""Writes and proves the strategies, the book, the certificates and the puzzles."""
