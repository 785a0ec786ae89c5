"""`noughts serve` from the command line."""

import asyncio
import ctypes
import os
import queue
import signal
import socket
import subprocess
import sys
import webbrowser

import aiohttp
import platformdirs
import pytest
from aiohttp import web
from web_client import HERE, Server, in_event_loop
from web_process import COMMAND, ServerProcess

from noughts.cli import main
from noughts.web._database import open_database

pytestmark = pytest.mark.slow


def refusal(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    assert (result.returncode, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    return line


def test_by_default_it_is_local_opens_a_browser_and_uses_the_data_folder(
    tmp_path, monkeypatch, capsys
):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: tmp_path / name)
    run_app = web.run_app

    def press_ctrl_c():
        raise KeyboardInterrupt

    def run_until_announced(app, *, print, **options):
        def announce_and_stop(banner):
            print(banner)
            asyncio.get_running_loop().call_soon(press_ctrl_c)

        run_app(app, print=announce_and_stop, handle_signals=False, **options)

    monkeypatch.setattr(web, "run_app", run_until_announced)
    assert main(["serve", "--port", "0"]) == 0
    url = opened.get(timeout=60)
    assert url.startswith("http://127.0.0.1:")
    assert capsys.readouterr().out.startswith(f"Play at {url}\nOnly this machine")
    assert (tmp_path / "noughts" / "games.sqlite3").stat().st_size > 0


def test_a_port_or_database_in_use_is_refused_in_one_line(tmp_path):
    with ServerProcess(tmp_path / "db") as server:
        same_port = ["--port", str(server.port), "--db", str(tmp_path / "other")]
        assert "the port is in use" in refusal(*COMMAND, *same_port)
        assert "another server" in refusal(*COMMAND, "--port", "0", "--db", str(tmp_path / "db"))
    assert not (tmp_path / "other").exists()


def test_a_folder_is_no_database(tmp_path, capsys):
    assert main(["serve", "--no-browser", "--port", "0", "--db", str(tmp_path)]) == 2
    assert "it is not a file" in capsys.readouterr().err


def obey_permissions():
    """Root gives up, for this one process, its right to write anywhere."""
    if os.getuid() == 0:
        drop_capability, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) == 0


@pytest.mark.unix("read-only folders")
@pytest.mark.parametrize(("exists", "cause"), [(True, "read-only"), (False, "Permission denied")])
def test_a_database_in_a_read_only_folder_is_refused_at_the_start(tmp_path, exists, cause):
    if exists:
        open_database(tmp_path / "db").close()
    tmp_path.chmod(0o500)
    try:
        flags = ["--port", "0", "--db", str(tmp_path / "db")]
        assert cause in refusal(*COMMAND, *flags, preexec_fn=obey_permissions)
    finally:
        tmp_path.chmod(0o700)


def test_without_the_web_extra_it_says_what_to_install():
    script = (
        "import sys; sys.modules.update(aiohttp=None, platformdirs=None, psutil=None); "
        "from noughts.cli import main; sys.exit(main(['serve']))"
    )
    assert 'pip install ".[web]"' in refusal(sys.executable, "-c", script)


@pytest.mark.parametrize(
    "flag",
    [
        *["--port=65536", "--port=-1", "--public-url=games.example", "--public-url=https://a/#b"],
        *["--keep-days=0", "--keep-days=-1", "--keep-days=nan", "--keep-days=week"],
    ],
)
def test_a_bad_flag_is_refused(flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", flag])
    assert "must be" in capsys.readouterr().err


@in_event_loop
async def test_killing_the_server_in_mid_write_loses_no_confirmed_move(tmp_path):
    with ServerProcess(tmp_path / "db") as process:
        async with aiohttp.ClientSession() as session:
            server = Server(process.url, session)
            pages = [await server.host(HERE, HERE) for _ in range(20)]
            for page in pages:
                await page.move(0, 0, 0)
            for page in pages:
                await page.send("move", revision=1, row=1, col=1)
            await pages[0].reach(2)
            process.kill()
            process.start()
            for page in pages:
                resumed = (await server.join(page.token)).state
                assert page.state["revision"] <= resumed["revision"] <= 2


@in_event_loop
async def test_a_page_that_leaves_while_it_connects_puts_nothing_in_the_log(tmp_path):
    handshake = (
        b"GET /socket HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    with ServerProcess(tmp_path / "db") as server:  # It checks the log when it ends.
        for _ in range(10):
            with socket.create_connection(("127.0.0.1", server.port)) as page:
                page.sendall(handshake)
        async with aiohttp.ClientSession() as session:
            assert (await Server(server.url, session).host()).state["role"] == "host"


@in_event_loop
async def test_ctrl_c_stops_it_quietly_with_pages_open(tmp_path):
    with ServerProcess(tmp_path / "db") as server:
        async with aiohttp.ClientSession() as session:
            host = await Server(server.url, session).host()
            # Windows cannot send Ctrl-C to one process, so there it is ended outright.
            is_windows = sys.platform == "win32"
            server.process.send_signal(signal.SIGTERM if is_windows else signal.SIGINT)
            await host.socket.receive()
            assert server.process.communicate(timeout=60)[1] == ""
    assert is_windows or server.process.returncode == 0
