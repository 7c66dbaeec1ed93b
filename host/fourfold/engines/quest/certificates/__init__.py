"""Proofs that Black wins Advanced, and the separate program that checks them."""
