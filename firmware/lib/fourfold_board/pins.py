"""How the parts are wired. A test holds these to `hardware/fourfold.toml`."""

MUX_SELECT = ("GP6", "GP7", "GP8")  # lowest bit first
MUX_ENABLE = ("GP9", "GP10", "GP11", "GP12")  # tiles A to D, active low
MUX_OUT = "GP26"
REGULATOR_MODE = "GP23"  # on the Pico itself; a Pico 2 W has no such pin
LIGHTS = "GP22"
I2C_SDA = "GP4"
I2C_SCL = "GP5"
SPI_MISO = "GP16"
SPI_SCK = "GP18"
SPI_MOSI = "GP19"
PAD_SELECT = "GP17"
PAD_IRQ = "GP20"
PAD_RESET = "GP21"
PIEZO = "GP15"
BUTTONS = (("left", "GP0"), ("right", "GP1"), ("ok", "GP2"), ("back", "GP3"))

HEAP_BYTES = 360_448  # as `fourfold flash` sets it on a Pico 2

I2C_FREQUENCY = 400_000
DISPLAY_ADDRESS = 0x3C
# The SSD1306's commands for a 128 x 64 panel on its own charge pump, written across and then down.
DISPLAY_START = (
    b"\x00\xae\x20\x00\x40\xa1\xa8\x3f\xc8\xd3\x00\xda\x12\xd5\x80\xd9\xf1\xdb\x30\x81\xff\xa4\xa6"
    b"\xad\x30\x8d\x14\xaf"
)
MEMORY_ADDRESS = 0x50

# A sensor is `CHANNELS * tile + channel`: the tile's four cells, then its hub's two.
CHANNELS = 6
HUB_CHANNEL = 4
SENSORS = 4 * CHANNELS
SPAN_UT = 55_000  # from ground to the supply: 3300 mV at 60 mV/mT
RAIL_UT = 24_000  # a DRV5055's output is linear only to 0.2 V from either rail

# The chain of lights: four for each cell, tile by tile, then the shelf and the pad.
SHELF_LIGHT = 64
PAD_LIGHT = 80
LIGHT_COUNT = 84
CHANNEL_MA = 12
CAP_MA = 50
