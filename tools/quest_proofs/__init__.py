"""Proves that Black wins from the empty board, and writes the proof as a certificate."""
