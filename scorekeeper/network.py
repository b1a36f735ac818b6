"""This machine's addresses, read from its interfaces and never by connecting outward."""

import ipaddress

import ifaddr

from scorekeeper.config import Settings

EVERY_INTERFACE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vethernet", "tailscale", "vpn")


def lan_addresses() -> list[str]:
    """IPv4 addresses that a phone might reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for text in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            address = ipaddress.ip_address(text)
            if not (address.is_loopback or address.is_link_local):
                is_home = text.startswith("192.168.")
                ranked.append((is_virtual, not address.is_private, not is_home, text))
    return [entry[-1] for entry in sorted(ranked)]


def is_this_machine(host: str) -> bool:
    """Whether `host`, typed on another device, would mean that device."""
    host = host.strip("[]").lower()
    try:
        return ipaddress.ip_address(host).is_loopback or host in EVERY_INTERFACE
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def origin_for_phones(settings: Settings) -> str | None:
    """Where another device finds this server, if any can."""
    if settings.public_url:
        return settings.public_url
    hosts = lan_addresses() if settings.host in EVERY_INTERFACE else [settings.host]
    return next((origin(host, settings.port) for host in hosts if not is_this_machine(host)), None)


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
