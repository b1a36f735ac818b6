"""This machine's addresses, read from its interfaces and never by connecting outward."""

import ipaddress
import re
import subprocess
import sys
import threading
from pathlib import Path

import ifaddr
from cachetools import TTLCache, cached

from scorekeeper.config import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
_VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "feth", "virbr", "vmnet", "vmenet", "vbox"),
    *("tun", "utun", "tap", "wg", "zt", "ppp", "ipsec"),
)
_VIRTUAL_WORDS = ("virtual", "vethernet", "tailscale", "vpn")
_DEFAULT_ROUTES = {
    "linux": re.compile(r"^(\S+)\t00000000\t(?:\S+\t){5}00000000", re.MULTILINE),
    "darwin": re.compile(r"interface: (\S+)"),
    "win32": re.compile(r"^ *0\.0\.0\.0 +0\.0\.0\.0 +\S+ +([0-9.]+)", re.MULTILINE),
}
_ROUTE_COMMANDS = {
    "darwin": ["/sbin/route", "-n", "get", "default"],
    "win32": ["route", "print", "-4", "0.0.0.0"],
}


def default_routes(platform: str, table: str) -> list[str]:
    """The adapters' names, or on Windows their addresses."""
    return _DEFAULT_ROUTES[platform].findall(table) if platform in _DEFAULT_ROUTES else []


@cached(TTLCache(1, ttl=10), lock=threading.Lock())
def _routing_table() -> str:
    try:
        if command := _ROUTE_COMMANDS.get(sys.platform):
            return subprocess.run(command, capture_output=True, timeout=2).stdout.decode("latin-1")
        return Path("/proc/net/route").read_text("latin-1")
    except (OSError, subprocess.TimeoutExpired):
        return ""


def lan_addresses() -> list[str]:
    """IPv4 addresses that a phone might reach, the likeliest first."""
    ranked, routes = [], default_routes(sys.platform, _routing_table())
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        # A VPN takes the default route, and phones are not on it.
        is_virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                is_default = adapter.nice_name in routes or text in routes
                is_home = text.startswith("192.168.")
                ranked.append(
                    (is_virtual, not is_default, not address.is_private, not is_home, text)
                )
    return [entry[-1] for entry in sorted(ranked)]


def is_this_machine(host: str) -> bool:
    """Whether `host`, typed on another device, would mean that device."""
    host = host.strip("[]").lower()
    try:
        return ipaddress.ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def origins_for_phones(settings: Settings) -> list[str]:
    """Where another device may find this server, the likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    hosts = lan_addresses() if settings.host in EVERY_INTERFACE else [settings.host]
    return [origin(host, settings.port) for host in hosts if not is_this_machine(host)]


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
