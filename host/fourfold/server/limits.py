"""How much, and how often, anyone may ask."""

import ipaddress
import math
from collections import OrderedDict
from dataclasses import dataclass

from fourfold.server.refusal import Refusal

BODY_BYTES = 1024
BODY_SECONDS = 10
NAME_LENGTH = 20
NAMES_PER_BROWSER = 100  # their cookies must fit the 8 KB that a request's header may have
UNFINISHED_MATCHES = 20
WAIT_SECONDS = 50  # under the 60 s after which nginx gives up on an answer
WAITS_PER_PLAYER = 4
WATCHERS_PER_LINK = 250
PAGE = 50
IDLE_DAYS = 14
REMEMBERED_ASKERS = 100_000


@dataclass(frozen=True)
class Rate:
    """`burst` at once, refilled at `per_hour`."""

    what: str
    burst: int
    per_hour: float


@dataclass(frozen=True)
class Limits:
    """The rates. Players are counted one by one, so a club behind one address is not held back."""

    requests: Rate = Rate("requests", 120, 36_000)
    matches: Rate = Rate("new matches", 40, 120)
    strangers: Rate = Rate("requests from this address", 120, 7_200)
    sign_ups: Rate = Rate("new players from this address", 60, 30)
    # A class or a club may load the page, or watch a match, all at once from one address.
    files: Rate = Rate("files for this address", 600, 18_000)
    watching: Rate = Rate("requests to watch from this address", 600, 180_000)


class Allowance:
    """What each asker has left of a rate."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def spend(self, asker: object, now: float) -> None:
        rate = self._rate
        left, then = self._left.pop(asker, (rate.burst, now))
        left = min(rate.burst, left + (now - then) * rate.per_hour / 3600)
        self._left[asker] = (left - 1 if left >= 1 else left, now)
        if len(self._left) > REMEMBERED_ASKERS:
            self._left.popitem(last=False)
        if left < 1:
            seconds = math.ceil((1 - left) * 3600 / rate.per_hour)
            raise Refusal("too-fast", f"too many {rate.what}: try again in {seconds} s", seconds)


def origin(peer: str, forwarded: list[str], proxies: int) -> str:
    """Whose allowance a stranger spends.

    Each proxy appends its peer to X-Forwarded-For, and what stands before those entries is the
    client's own claim. An IPv6 customer has a whole /64 to choose from.
    """
    hops = [hop.strip() for header in forwarded for hop in header.split(",")]
    text = hops[-proxies] if 0 < proxies <= len(hops) else peer
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text[1:].partition("]")[0] if text[0] == "[" else text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return peer
    if address.version == 4:
        return str(address)
    return str(address.ipv4_mapped or address.packed[:8].hex())
