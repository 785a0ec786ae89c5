"""Listening on a port, and finding the addresses at which others can reach it."""

import errno
import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import psutil

from noughts.web import _limits
from noughts.web._errors import StartError

# Containers, virtual machines and VPNs add adapters that the next desk cannot reach.
_VIRTUAL = (
    "br-",
    "bridge",
    "docker",
    "tailscale",
    "tun",
    "utun",
    "vbox",
    "veth",
    "vir",
    "vm",
    "wg",
)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        both_families = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, dualstack_ipv6=both_families)
    except (socket.gaierror, UnicodeError):
        problem = "there is no such host"
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = "the port is in use; choose another with --port, or any with --port 0"
        elif error.errno == errno.EADDRNOTAVAIL:
            problem = "that is not an address of this machine; --host 0.0.0.0 means all of them"
        else:
            problem = os.strerror(error.errno) if error.errno else str(error)
    raise StartError(f"cannot listen on {host!r}, port {port}: {problem}")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest first."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0]))
    return [str(address) for _, address in found if not address.is_loopback]


def allow_many_sockets() -> None:
    """macOS starts a process with room for only 256 open files, and Linux often with 1,024."""
    if sys.platform != "win32":
        import resource

        wanted = 4 * _limits.MOST_CONNECTIONS
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                room = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (room, hard))
