"""The games kept on this computer, and the standings that follow from them."""
