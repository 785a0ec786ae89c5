"""Pages in a real browser, on a real `noughts serve`."""

from urllib.parse import urljoin

import pytest
from web_process import ServerProcess


@pytest.fixture
def engine():
    """The name of the browser's fixture. `IN_BOTH_BROWSERS` replaces it."""
    return "browser"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("web") / "db") as running:
        yield running


@pytest.fixture
def visit(request, engine, server):
    """Opens a page in a context of its own. No page may fail, or ask for a stranger's file."""
    browser, contexts, problems = request.getfixturevalue(engine), [], []
    origins = {server.url}

    def check_request(request):
        is_ours = request.url.removeprefix("blob:").startswith(tuple(origins))
        if not is_ours or request.headers.get("referer"):
            problems.append(request.url)

    def check_console(message):
        if "Content Security Policy" in message.text.replace("-", " "):
            problems.append(message.text)

    def check_error(error):
        # Firefox counts a socket that was refused or cut, which the page expects, as an error.
        if "ws://" not in str(error):
            problems.append(error)

    def open_page(url=server.url, **options):
        if url != "about:blank":
            origins.add(urljoin(url, "/"))
        if engine == "firefox":
            options = {name: value for name, value in options.items() if name == "viewport"}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", check_error)
        page.on("request", check_request)
        page.on("console", check_console)
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
