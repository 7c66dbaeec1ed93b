"""Everything that goes on the drive, gathered from the installed packages."""

import zipfile
from importlib.metadata import Distribution, distribution
from importlib.resources import files
from pathlib import Path

from fourfold.flash import manifest
from fourfold.flash.drives import HEAP_SETTING
from fourfold.resources import firmware_folder

# The firmware loads only the ticks. The rest are for a builder's own trials at the console.
# CircuitPython has the bus device and the pixel buffer built in.
LIBRARIES = {
    "adafruit-circuitpython-fram": ["adafruit_fram.py"],
    "adafruit-circuitpython-framebuf": ["adafruit_framebuf.py"],
    "adafruit-circuitpython-neopixel": ["neopixel.py"],
    "adafruit-circuitpython-pn532": [
        "adafruit_pn532/__init__.py",
        "adafruit_pn532/adafruit_pn532.py",
        "adafruit_pn532/spi.py",
    ],
    "adafruit-circuitpython-ssd1306": ["adafruit_ssd1306.py"],
    "adafruit-circuitpython-ticks": ["adafruit_ticks.py"],
}
START = "code.py"
SETTINGS = "settings.toml"
OFFERED_SETTINGS = "fourfold-settings.txt"
_OFFER = b"""\
# The board does not read this file. Copy the lines below to the top of settings.toml, in place of
# any that set the same keys lower. Or run `fourfold flash`, which does it for you.

%b
# For fewer pauses, on a Pico 2 and on no other board:
%b"""
_KINDS = ("*.py", "*.txt", "*.bin")
_PACKAGES = ("fourfold_board", "fourfold_games")


def for_desktop(source: Path) -> bool:
    """Whether a file is of the games' half that only a desktop's Python loads."""
    return source.name.startswith("desktop")


def bundle() -> dict[str, bytes]:
    """Each file's content by its path on the drive."""
    content = {}
    licenses = [_license(distribution("fourfold"))]
    for name, paths in LIBRARIES.items():
        library = distribution(name)
        licenses.append(_license(library))
        for path in paths:
            content[f"lib/{path}"] = Path(str(library.locate_file(path))).read_bytes()
    for package in _PACKAGES:
        folder = Path(str(files(package)))
        for source in sorted(path for kind in _KINDS for path in folder.rglob(kind)):
            if not for_desktop(source):
                content[f"lib/{package}/{source.relative_to(folder).as_posix()}"] = (
                    source.read_bytes()
                )
    content["lib/fourfold_licenses.txt"] = "\n\n".join(licenses).encode()
    for name in (SETTINGS, "boot.py", START):
        content[name] = (firmware_folder() / name).read_bytes()
    return content


def write_zip(content: dict[str, bytes], path: Path) -> None:
    """The same files give the same bytes: every entry has the format's earliest date.

    Unpacking cannot merge, so the firmware's settings go beside the builder's, under another name.
    """
    content = dict(content)
    content[OFFERED_SETTINGS] = _OFFER % (content.pop(SETTINGS), HEAP_SETTING)
    path.parent.mkdir(parents=True, exist_ok=True)
    listed = {manifest.NAME: manifest.pack(manifest.marks_of(content))} | content
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in listed.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _license(package: Distribution) -> str:
    text = package.read_text("licenses/LICENSE") or package.read_text("LICENSE") or "MIT License"
    return f"{package.name} {package.version}\n\n{text}"
