"""Runs a lesson in a new kernel. As a script, it refreshes the outputs saved in the lessons.

Give it the numbers of some lessons, or none for them all. It needs Chromium, to paint pictures.
"""

import base64
import hashlib
import io
import os
import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import nbformat
from nbclient import NotebookClient
from real_jupyterlab import PATIENCE_SECONDS, private_environment

FOLDER = Path(__file__).parents[2] / "python" / "noughts" / "lessons"
LESSONS = sorted(FOLDER.glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"
SVG_SOURCE = re.compile(r'src="data:image/svg\+xml;base64,([^"]*)"')
PNG_SOURCE = re.compile(r' src="data:image/png;base64,[^"]*" width="\d+"')


def read(lesson):
    return nbformat.read(lesson, as_version=4)


def execute(notebook):
    """Runs it alone in an empty folder, and keeps the outputs that are worth saving."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        mock.patch.dict(os.environ, private_environment(Path(folder))),
    ):
        NotebookClient(
            notebook,
            timeout=PATIENCE_SECONDS,
            startup_timeout=PATIENCE_SECONDS,
            resources={"metadata": {"path": folder}},
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        ).execute()
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A widget needs its kernel, and a finished progress bar is empty. Neither has any text.
            cell.outputs = [output for output in cell.outputs if text_of(output)]
    rewrite_html(notebook, re.compile(r" noughts-still-\w+"), "")
    return notebook


def text_of(output):
    return output.get("text") or output.get("data", {}).get("text/plain", "")


def rewrite_html(notebook, pattern, replacement):
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output.data["text/html"] = pattern.sub(replacement, output.data["text/html"])


def fingerprint(match):
    """What a saved picture keeps of the SVG that it was painted from."""
    return f'data-drawing="{hashlib.sha256(match[1].encode()).hexdigest()[:12]}"'


def comparable(cell):
    """A cell's outputs, saved or new, less what differs between machines and between runs."""
    forms = [
        PNG_SOURCE.sub("", SVG_SOURCE.sub(fingerprint, form))
        for output in cell.get("outputs", [])
        for _, form in sorted(output.get("data", {"text": output.get("text")}).items())
    ]
    if "figures-vary" in cell.metadata.get("tags", []):
        return [re.sub(r" *\d[\d,.]* *", "0", form) for form in forms]
    return forms


def with_painted_pictures(notebook, page):
    """GitHub's viewer does not show SVG, so the pictures are saved as PNG."""
    from PIL import Image

    def painted(match):
        page.set_content(f"<img {match[0]}>")
        image = Image.open(io.BytesIO(page.locator("img").screenshot(omit_background=True)))
        # Pillow's one method for transparent pictures would merge the pale cells with their ground.
        few_colours, png = image.convert("RGB").quantize(63), io.BytesIO()
        few_colours.putpalette([*few_colours.getpalette(), *[0] * 192][:192])
        few_colours.paste(
            63, mask=image.convert("RGBA").getchannel("A").point(lambda a: a < 128, "1")
        )
        few_colours.save(png, "png", optimize=True, transparency=63)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        return f'{fingerprint(match)} src="{source}" width="{image.width // 2}"'

    rewrite_html(notebook, SVG_SOURCE, painted)
    return notebook


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    sys.path.append(str(Path(__file__).parents[1]))
    from conftest import OFFLINE_FLAGS, find

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find("Chromium"), args=OFFLINE_FLAGS) as browser,
        ThreadPoolExecutor(1) as kernels,
    ):
        page = browser.new_page(device_scale_factor=2)
        for lesson in LESSONS:
            if lesson.name[0] in sys.argv[1:] or not sys.argv[1:]:
                # Playwright's event loop has this thread, and a kernel's client needs its own.
                notebook = kernels.submit(execute, read(lesson)).result()
                nbformat.write(with_painted_pictures(notebook, page), lesson)
                print(f"Refreshed {lesson.name}")
