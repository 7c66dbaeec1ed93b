"""The board's end of the serial link. docs/program/protocol.md describes it."""
