"""How a program of the owner's gets in."""

import json


def owners_header(data):
    """The host must have made its key: call `make_app` first."""
    key = json.loads((data / "page-key.json").read_bytes())["owner"]
    return {"Authorization": f"Bearer {key}"}
