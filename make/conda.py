"""Installs a conda-forge package with no conda tool: `python make/conda.py FOLDER SPEC`."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def fetch(folder: str, spec: str) -> None:
    records = await solve(["conda-forge"], [spec], virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(fetch(*sys.argv[1:]))
    os._exit(0)  # rattler's threads linger, and can crash a Python that is shutting down
