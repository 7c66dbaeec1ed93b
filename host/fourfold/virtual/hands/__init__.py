"""The hands that move pieces, turn tiles and press buttons."""
