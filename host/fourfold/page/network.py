"""The addresses by which a phone can reach this computer, and a link that its camera can read."""

import io
import ipaddress
import sys

import ifaddr
import segno

# Adapters of containers, virtual machines and tunnels, which no phone in the room is on.
_UNLIKELY = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "hyper-v",
    "tun",
    "wg",
)


def nearby(host: str) -> bool:
    """Whether this is a name or number on the user's own network, where TLS is not to be had."""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses on private networks, the likeliest to be the Wi-Fi's first."""
    found = []
    for adapter in ifaddr.get_adapters():
        unlikely = any(word in adapter.nice_name.lower() for word in _UNLIKELY)
        for address in [ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4]:
            if address.is_private and not (address.is_loopback or address.is_link_local):
                found.append(
                    (unlikely, (192, 10, address.packed[0]).index(address.packed[0]), address)
                )
    return [str(address) for _, _, address in sorted(found)]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def qr_code(link: str) -> str:
    """For a terminal, black on white whatever its own colors. Nothing if this is not one."""
    drawn = io.StringIO()
    if sys.stdout.isatty() and "utf" in sys.stdout.encoding.lower():
        segno.make_qr(link, error="l").terminal(drawn, compact=True, border=2)
    return "".join(f"\x1b[97;40m{row}\x1b[0m\n" for row in drawn.getvalue().splitlines())
