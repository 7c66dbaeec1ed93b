"""The pins that a Pico 2 brings out."""

from microcontroller import Pin

board_id = "raspberry_pi_pico2"

for _number in range(29):
    globals()[f"GP{_number}"] = Pin(_number)
