"""The lights, the display, the buttons and their menu."""
