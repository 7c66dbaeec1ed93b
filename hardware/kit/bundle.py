"""`python -m kit.bundle FOLDER`: zip the built kit with its dimensions, guides and licence."""

import argparse
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from kit.stamp import DOCS, HARDWARE

_BUILT = ("printed", "circuit", "study")


def bundle(folder: Path) -> Path:
    files = {f"hardware/{name}": HARDWARE / name for name in ("LICENSE", "fourfold.toml")}
    for part in _BUILT:
        built = sorted(path for path in (folder / part).rglob("*") if path.is_file())
        if not built:
            raise SystemExit(f"{folder / part} is empty: run `make hardware`.")
        files |= {path.relative_to(folder).as_posix(): path for path in built}
    pictures = [*DOCS.glob("pictures/kit-*"), *DOCS.glob("pictures/circuit-*")]
    guides = [*DOCS.glob("build/*.md"), DOCS / "reference/field-study.md"]
    for path in sorted(guides + pictures):
        files[path.relative_to(DOCS.parent).as_posix()] = path
    zipped = folder / "fourfold-kit.zip"
    with ZipFile(zipped, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, f"fourfold-kit/{name}")
    return zipped


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    print("The kit is in", bundle(parser.parse_args().folder))
