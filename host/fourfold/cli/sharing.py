"""`fourfold play --share`: lets phones on the same network in, and prints their links."""

import argparse
import errno
import ipaddress

from aiohttp import web

from fourfold.errors import FourfoldError
from fourfold.page import network
from fourfold.web.keys import OWNER, PLAY, WATCH, Keys
from fourfold.web.phones import Phones

_USUAL_PORT = 4441
_PURPOSES = {
    WATCH: "To watch the table, on a phone on this network:",
    PLAY: "For the menu, hints and library too. Show this one only to players:",
}


def add_share_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--share",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="print QR codes for phones on this network, at this address of the computer's",
    )
    parser.add_argument("--share-port", type=int, metavar="N", help=f"default: {_USUAL_PORT}")
    parser.add_argument("--revoke", action="store_true", help="end every link given out before")


def phones_wanted(args: argparse.Namespace) -> tuple[Phones, str] | None:
    """Who lets phones in, and at which of this computer's addresses."""
    share, port = args.share, args.share_port
    if args.revoke:
        Keys(args.data, fresh=True)
        Keys(args.data, fresh=True, roles=(OWNER,))
    if share is None:
        if port is not None:
            raise FourfoldError("--share-port needs --share")
        return None
    if not 0 <= (port or 0) <= 65535:
        raise FourfoldError("--share-port must be from 0 to 65535")
    address = share or next(iter(network.own_addresses()), None)
    if address is None:
        raise FourfoldError("this computer is on no private network: join the phones' Wi-Fi")
    try:
        usable = not ipaddress.ip_address(address).is_unspecified
    except ValueError:
        usable = False
    if not usable:
        raise FourfoldError("--share takes one of this computer's addresses, like 192.168.1.20")
    return Phones(Keys(args.data)), address


async def listen(runner: web.AppRunner, address: str, port: int | None, usual: int) -> int:
    """Serve at the port asked for; or else at the usual one, or any that is free. Gives which."""
    try:
        await web.TCPSite(runner, address, usual if port is None else port).start()
    except OSError as error:
        if port is not None or error.errno != errno.EADDRINUSE:
            raise
        await web.TCPSite(runner, address, 0).start()
    return int(runner.addresses[-1][1])


async def share(runner: web.AppRunner, phones: Phones, address: str, port: int | None) -> str:
    """Listen for phones, and give the words that tell of it."""
    try:
        port = await listen(runner, address, port, _USUAL_PORT)
    except OSError as error:
        other = "it is not this computer's, or the port is not allowed"
        cause = "that port is in use" if error.errno == errno.EADDRINUSE else other
        raise FourfoldError(f"cannot share at {address}: {cause}") from None
    phones.address = network.url(address, port)
    words = [
        f"\n{purpose}\n{network.qr_code(phones.link(role))}{phones.link(role)}\n"
        for role, purpose in _PURPOSES.items()
    ]
    if others := [other for other in network.own_addresses() if other != address]:
        words.append(f"\nIf phones cannot connect, try --share {' or --share '.join(others)}\n")
    return "".join(words) + "Menu, Phones shows these again, and revokes them.\n"
