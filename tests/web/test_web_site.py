"""Host, Origin, the security headers, and where links point."""

import socket
from types import SimpleNamespace

import aiohttp
import psutil
import pytest
from web_client import in_event_loop, running_server

from noughts.web._site import Site

PROXY = "https://games.example/noughts/"


@pytest.fixture
def on_a_network(monkeypatch):
    """Pretends only: no test listens on, or connects to, anything but loopback."""
    adapters = {
        "lo": "127.0.0.1",
        "unplugged": "10.0.0.9",
        "eth0": "169.254.7.7",
        "docker0": "172.17.0.1",
        "wlan0": "192.168.1.20",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in adapters.items()
    }
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(socket, "gethostname", lambda: "Teacher")
    return Site("0.0.0.0", "0.0.0.0", 8348)


@pytest.mark.parametrize(
    ("host", "on_loopback", "on_network"),
    [
        ("127.0.0.1:8348", True, True),
        ("LOCALHOST:9000", True, True),
        ("[::1]:8348", True, True),
        ("192.168.1.20:8348", False, True),
        ("teacher.local:8348", False, True),
        ("evil.example:8348", False, False),
        ("localhost.evil.example", False, False),
        ("evil.example@localhost", False, False),
        ("localhost:port", False, False),
        ("[", False, False),
        ("", False, False),
    ],
)
def test_which_hosts_are_answered(on_a_network, host, on_loopback, on_network):
    assert Site("127.0.0.1", "127.0.0.1", 8348).allows_host(host) == on_loopback
    assert on_a_network.allows_host(host) == on_network


def test_links_use_an_address_that_other_machines_can_reach(on_a_network):
    assert on_a_network.own_url == "http://127.0.0.1:8348/"
    for host in ("127.0.0.1:8348", "localhost:8348", "0.0.0.0:8348"):
        assert on_a_network.share_url(host) == "http://192.168.1.20:8348/"
    assert on_a_network.share_url("172.17.0.1:80") == "http://172.17.0.1:80/"
    assert Site("fd00::5", "fd00::5", 80).share_url("localhost") == "http://[fd00::5]:80/"
    assert Site("localhost", "127.0.0.1", 8348).share_url("localhost:8348") is None


@in_event_loop
async def test_every_answer_has_the_security_headers(tmp_path):
    async with running_server(tmp_path) as server:
        for path, host, status in [
            ("", "localhost", 200),
            ("static/board.js", "localhost", 200),
            ("static/__init__.py", "localhost", 404),
            ("socket", "localhost", 400),
            ("", "evil.example", 403),
        ]:
            async with server.session.get(server.url + path, headers={"Host": host}) as answer:
                assert answer.status == status
                assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
                assert answer.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": "http://evil.example", "Host": "evil.example"},
        {"Origin": "https://games.example:444", "Host": "games.example"},
    ],
)
@in_event_loop
async def test_another_sites_page_gets_no_socket(tmp_path, headers):
    async with running_server(tmp_path, PROXY) as server:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await server.connect(headers=headers)


@pytest.mark.parametrize("host", [{"Host": "games.example"}, {}], ids=["kept", "rewritten"])
@in_event_loop
async def test_a_tls_proxy_works_whatever_it_does_with_host(tmp_path, host):
    async with running_server(tmp_path, PROXY) as server:
        page = await server.connect(headers={"Origin": "https://games.example", **host})
        await page.send("join", token=(await server.host()).token)
        assert (await page.expect("state"))["share_url"] == PROXY
