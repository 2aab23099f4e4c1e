"""Opening the notebooks in JupyterLab."""

import os
from pathlib import Path

from ...content import library
from ...formats.file_writing import write_whole


def copy_content(folder: Path) -> tuple[int, int]:
    """Copy the notebooks and puzzles that the folder lacks, and count those copied and kept."""
    sources = [
        *library.visible_files(library.ROOT, "notebooks/**/*"),
        *library.visible_files(library.ROOT, "puzzles/**/*"),
    ]
    copied = 0
    for source in sources:
        target = folder / source.relative_to(library.ROOT)
        if not os.path.lexists(target):
            write_whole(target, source.read_bytes())
            copied += 1
    return copied, len(sources) - copied


def open_lab(folder: Path, port: int, open_browser: bool) -> None:
    """Run JupyterLab on the folder until interrupted."""
    from jupyterlab.labapp import LabApp

    os.environ[library.FOLDER_VARIABLE] = str(folder.resolve())
    arguments = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--port={port}",
        "--LabApp.default_url=/lab/tree/notebooks/app.ipynb",
        # These three would ask the internet for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if not open_browser:
        arguments.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
