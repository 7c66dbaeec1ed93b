"""Stand-ins for the modules that are built into CircuitPython on a Pico 2.

The host never imports them. They are loaded beside the firmware, on CPython or MicroPython, and
reach the chips only through `_wires`. They refuse what the real ones refuse.
"""
