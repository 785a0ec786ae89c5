"""A real JupyterLab on the loopback address, with settings of its own, driven through a browser."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat

PATIENCE_SECONDS = 180
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SESSION = "window.jupyterapp?.shell.currentWidget?.sessionContext"


def private_environment(folder):
    """Keeps Jupyter away from the user's settings, kernels and list of trusted notebooks."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    return {name: str(folder / name.lower()) for name in names}


class Lab:
    """One page serves every notebook, since JupyterLab is slow to load."""

    def __init__(self, root, address, page):
        self.root, self.address, self.page = root, address, page

    @contextmanager
    def open(self, cells, *, height=1400, kernel=True):
        """The page, showing only a new notebook of these cells, with a new kernel ready."""
        name, page = f"{secrets.token_hex(4)}.ipynb", self.page
        cells = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
        nbformat.write(notebook, self.root / name)
        page.set_viewport_size({"width": 1200, "height": height})
        preference = None if kernel else {"shouldStart": False, "canStart": False}
        command(page, "docmanager:open", path=name, kernelPreference=preference)
        try:
            if kernel:
                wait_for_kernel(page)
            yield page
        finally:
            page.evaluate(f"{SESSION}.shutdown()")
            page.evaluate("jupyterapp.shell.currentWidget.dispose()")


def command(page, name, /, **arguments):
    run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(run, [name, {key: value for key, value in arguments.items() if value}])


def wait_for_splash(page):
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def wait_for_kernel(page):
    page.wait_for_function(f"{SESSION}?.isReady && {SESSION}.kernelDisplayStatus === 'idle'")


def restart_kernel(page):
    page.evaluate(f"{SESSION}.restartKernel()")
    wait_for_kernel(page)


def save_and_reload(page):
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    wait_for_kernel(page)
    wait_for_splash(page)


def run_cell(page, index):
    """Runs a cell to its end, and returns its output area."""
    page.evaluate(
        """async (index) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = index;
            notebook.deselectAll();
            await jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )
    return output_of(page, index)


def output_of(page, index):
    return page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea")


@contextmanager
def running_lab(folder, browser):
    environment = private_environment(folder)
    config = folder / "jupyter_config_dir" / "labconfig"
    config.mkdir(parents=True)
    # The announcements would fetch news from the internet.
    disabled = {"@jupyterlab/apputils-extension:announcements": True}
    (config / "page_config.json").write_text(json.dumps({"disabledExtensions": disabled}))
    root, log, token = folder / "notebooks", folder / "lab.log", secrets.token_hex(16)
    root.mkdir()
    arguments = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={root}"),
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]
    with log.open("w") as output:
        server = subprocess.Popen(
            arguments,
            env={**os.environ, **environment},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        address = _wait_for_address(server, folder / "jupyter_runtime_dir", log)
        with browser.new_context() as context:
            yield Lab(root, address, _open_page(context, address, token))
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def _open_page(context, address, token):
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    assert context.request.put(
        f"{address}lab/api/settings/@jupyterlab/notebook-extension:tracker",
        headers={"Authorization": f"token {token}"},
        data={"raw": json.dumps({"windowingMode": "none"})},
    ).ok
    page = context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{address}lab?token={token}")
    page.locator(".jp-Launcher").wait_for()
    wait_for_splash(page)
    return page


def _wait_for_address(server, runtime, log):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text():
            (info,) = runtime.glob("jpserver-*.json")
            return f"http://127.0.0.1:{json.loads(info.read_text())['port']}/"
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
