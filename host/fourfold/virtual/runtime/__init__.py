"""Runs the firmware on a desktop interpreter, as CircuitPython would."""
