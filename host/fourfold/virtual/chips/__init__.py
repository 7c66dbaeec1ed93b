"""Models of the chips and magnets round the Pico."""
