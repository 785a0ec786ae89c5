"""What every test shares: real browsers, and the rule that CI may skip nothing."""

import os
import shutil
import signal
import sys

import pytest

WINDOWS_LACKS = "Windows lacks"
PROGRAMS = {
    "Chromium": ["chromium", "chromium-browser", "google-chrome"],
    "Firefox": ["firefox-esr", "firefox"],
}
OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find(browser):
    variable = f"NOUGHTS_{browser.upper()}"
    if chosen := os.environ.get(variable):
        return shutil.which(chosen) or pytest.fail(f"{variable} is not a program: {chosen}")
    for name in PROGRAMS[browser]:
        if path := shutil.which(name):
            return path
    pytest.skip(f"no browser: install {browser}, or set {variable} to its path")


# Playwright keeps an event loop running, which would break `asyncio.run` in later modules.
@pytest.fixture(scope="module")
def playwright():
    api = pytest.importorskip("playwright.sync_api", reason="no browser: pip install playwright")
    # Waits end as soon as they are met, so patience costs nothing except on a loaded machine.
    api.expect.set_options(timeout=60_000)
    with api.sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(request):
    """A headless Chromium, as a Playwright `Browser`. Close the contexts that you open."""
    path = find("Chromium")
    engine = request.getfixturevalue("playwright").chromium
    with engine.launch(executable_path=path, args=OFFLINE_FLAGS) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def firefox(request, tmp_path_factory):
    """The same for the system's own Firefox, which Playwright drives without touch."""
    path = find("Firefox")
    engine = request.getfixturevalue("playwright").firefox
    folder = tmp_path_factory.mktemp("downloads")
    with engine.launch(
        channel="moz-firefox", executable_path=path, downloads_path=folder
    ) as running:
        running.downloads = folder
        yield running


def pytest_configure(config):
    config.addinivalue_line("markers", "unix(what): needs something that Windows lacks")
    # A background job starts with Ctrl-C ignored, and would pass that on to what it tests.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_runtest_setup(item):
    if sys.platform == "win32" and (mark := item.get_closest_marker("unix")):
        pytest.skip(f"{WINDOWS_LACKS} {mark.args[0]}")


def fail_if_skipped_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        if not (sys.platform == "win32" and WINDOWS_LACKS in reason):
            report.outcome = "failed"
            report.longrepr = f"CI may skip nothing. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))
