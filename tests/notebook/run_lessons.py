"""Runs a lesson in a new kernel. As a script, it refreshes the outputs saved in the lessons."""

import os
import tempfile
from pathlib import Path
from unittest import mock

import nbformat
from nbclient import NotebookClient
from real_jupyterlab import PATIENCE_SECONDS, private_environment

FOLDER = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(FOLDER.glob("*.ipynb"))
WIDGET = "application/vnd.jupyter.widget-view+json"


def read(lesson):
    return nbformat.read(lesson, as_version=4)


def execute(notebook):
    client = NotebookClient(
        notebook,
        timeout=PATIENCE_SECONDS,
        startup_timeout=PATIENCE_SECONDS,
        resources={"metadata": {"path": str(FOLDER)}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        mock.patch.dict(os.environ, private_environment(Path(folder))),
    ):
        return client.execute()


def refresh(lesson):
    notebook = execute(read(lesson))
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # Without its kernel a widget shows an error, so keep only its still picture.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, lesson)


if __name__ == "__main__":
    for lesson in LESSONS:
        refresh(lesson)
        print(f"Refreshed {lesson.name}")
