"""What the firmware may import: CircuitPython's own modules, and the libraries on its drive."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

STANDIN_FOLDER = Path(__file__).parent / "standins"
STANDINS = frozenset(path.stem for path in STANDIN_FOLDER.glob("[a-z]*.py"))

FIRMWARE = ("fourfold_board", "fourfold_games")
DRIVERS = (
    "adafruit_fram",
    "adafruit_framebuf",
    "adafruit_pn532",
    "adafruit_ssd1306",
    "adafruit_ticks",
    "neopixel",
)
# A Pico 2 has these two built in, written in C. Their Python twins stand in for them.
NATIVE_DRIVERS = ("adafruit_bus_device", "adafruit_pixelbuf")
LIBRARIES = FIRMWARE + DRIVERS + NATIVE_DRIVERS

# The modules that an interpreter brings along, and as much of each as CircuitPython has.
BUILT_IN = {
    "array": "array",
    "binascii": "Error a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "collections": "OrderedDict deque namedtuple",
    "errno": "EACCES EAGAIN EEXIST EINVAL EIO ENODEV ENOENT ENOMEM EPERM ETIMEDOUT errorcode",
    "gc": "collect disable enable isenabled mem_alloc mem_free",
    "io": "BytesIO StringIO",
    "json": "dump dumps load loads",
    "math": "acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite "
    "isinf isnan ldexp log modf pi pow radians sin sqrt tan trunc",
    "micropython": "const",
    "random": "choice getrandbits randint random randrange seed uniform",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "sys": "byteorder implementation maxsize modules platform version",
    "traceback": "format_exception print_exception",
}


@cache
def source_of(name: str) -> Path | None:
    """The file of a stand-in or a library's module, found without importing it on the host."""
    if name in STANDINS:
        return STANDIN_FOLDER / f"{name}.py"
    top, *rest = name.split(".")
    spec = find_spec(top) if top in LIBRARIES else None
    if spec is None or spec.origin is None:
        return None
    origin = Path(spec.origin)
    if not rest:
        return origin
    stem = origin.parent.joinpath(*rest)
    choices = (stem / "__init__.py", stem.with_suffix(".py")) if origin.stem == "__init__" else ()
    return next((path for path in choices if path.is_file()), None)
