"""A server's address, as people type it."""

from yarl import URL

from fourfold.errors import FourfoldError
from fourfold.page.network import nearby
from fourfold.server.listen import DEFAULT_PORT

OWN_MACHINE = f"http://127.0.0.1:{DEFAULT_PORT}"
LONGEST = 200


def parse_address(text: str) -> str:
    """One spelling for each server. With no scheme, only a nearby one goes without TLS."""
    text = text.strip()
    try:
        url = URL(text if "://" in text else "//" + text)
        host = url.host or ""
        if not url.scheme:
            bare = nearby(host) and not url.explicit_port
            url = url.with_scheme("http" if nearby(host) else "https")
            url = url.with_port(DEFAULT_PORT if bare else url.explicit_port)
    except ValueError:
        url, host = URL(), ""
    odd = len(text) > LONGEST or not text.isprintable() or " " in text or url.explicit_port == 0
    if odd or not host or url.scheme not in ("http", "https"):
        raise FourfoldError("a server's address is like play.example.org or 192.168.1.20:4044")
    if url.user or url.password or url.query_string or url.fragment:
        raise FourfoldError("a server's address has no name, password, ? or # in it")
    return str(url).rstrip("/")


def exposed(address: str) -> bool:
    """Whether the secret would cross the internet unencrypted."""
    url = URL(address)
    return url.scheme == "http" and not nearby(url.host or "")
