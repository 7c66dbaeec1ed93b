"""The part of the virtual board that runs inside desktop MicroPython, beside the firmware."""
