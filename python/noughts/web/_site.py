"""The server's names: which Host and Origin it answers to, and which it puts in links."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from noughts.web._network import network_addresses

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Site:
    def __init__(self, host: str, address: str, port: int, public_url: str | None = None) -> None:
        """`host` is as the user typed it, and `address` is what it turned out to mean."""
        bound = ip_address(address)
        self.is_on_network = not bound.is_loopback
        self._public_url = public_url
        self._public_origin = _origin(public_url) if public_url else None
        self._names = {"localhost", host.lower()}
        if self._public_origin:
            self._names.add(self._public_origin[1])
        if self.is_on_network:
            machine = socket.gethostname().lower()
            self._names |= {machine, f"{machine.partition('.')[0]}.local"}
        self.own_url = _url("127.0.0.1" if bound.is_unspecified else address, port)
        if public_url:
            self.shared_urls = [public_url]
        elif bound.is_unspecified:
            self.shared_urls = [_url(each, port) for each in network_addresses()]
        else:
            self.shared_urls = [self.own_url] if self.is_on_network else []

    def allows_host(self, host: str) -> bool:
        """Another site can point a name of its own at this server, but never a bare address."""
        if (origin := _origin(f"http://{host}")) is None:
            return False
        name = origin[1]
        is_address = _address(name) is not None
        return name in self._names or _is_local(name) or (self.is_on_network and is_address)

    def allows_origin(self, origin: str, host: str) -> bool:
        """Only our own page may call, whether it came straight from here or through the proxy."""
        caller = _origin(origin)
        return caller is not None and caller in (_origin(f"http://{host}"), self._public_origin)

    def share_url(self, host: str) -> str | None:
        """Where links start for a page opened at `host`; None if no other machine can get in."""
        origin = _origin(f"http://{host}")
        if origin and not self._public_url and not _is_local(origin[1]):
            return _url(origin[1], origin[2])
        return self.shared_urls[0] if self.shared_urls else None


def _origin(url: str) -> tuple[str, str, int] | None:
    with suppress(ValueError, KeyError):
        parts = urlsplit(url)
        if parts.hostname and parts.username is None:
            return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]
    return None


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_local(name: str) -> bool:
    """Whether the name means "this machine" to whichever machine reads it."""
    address = _address(name)
    return name == "localhost" if address is None else address.is_loopback or address.is_unspecified


def _url(name: str, port: int) -> str:
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
