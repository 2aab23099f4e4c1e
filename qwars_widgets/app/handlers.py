"""The routes that the app adds to Voila."""

import re
from pathlib import Path
from typing import Any, cast

import nbformat
from tornado.web import HTTPError, RequestHandler
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler

from ..drawing.icons import soldier_icon
from ..formats import shipped
from ..game.rules import Side
from ..widgets.navigation import navigation
from ..widgets.served import STATIC, style

TEMPLATE = Path(__file__).parent / "template"


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """The app at `/`, and a lesson at `/lessons/NAME`. No other notebook or file is served."""

    lesson: Path | None = None

    async def get(self, path: str | None = None) -> None:
        if path is not None and not (lesson := shipped.lesson_paths()[0].get(path)):
            raise HTTPError(404)
        self.lesson = None if path is None else lesson
        # Reading the token sets the cookie without which the page can't free its kernel.
        self.xsrf_token  # noqa: B018
        await super().get("app.ipynb")


class MissingHandler(PageHandler):
    async def get(self, path: str | None = None) -> None:
        raise HTTPError(404)


class ShutdownHandler(VoilaShutdownKernelHandler):  # type: ignore[misc]
    """A page may ask twice as it closes."""

    async def post(self, kernel_id: str) -> None:
        closing = self.settings.setdefault("closing_kernels", set())
        if kernel_id in closing or kernel_id not in self.kernel_manager:
            self.set_status(204)
            return
        closing.add(kernel_id)
        try:
            await super().post(kernel_id)
        finally:
            closing.discard(kernel_id)


class AssetHandler(RequestHandler):
    """The page's few static files."""

    def get(self, name: str) -> None:
        kinds = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
        self.set_header("Content-Type", f"{kinds[name.split('.')[1]]}; charset=utf-8")
        if name == "icon.svg":
            self.write(soldier_icon(Side.LEFT, "Y"))
        elif name == "style.css":
            self.write(style())
        else:
            self.write(((TEMPLATE if name.startswith("page") else STATIC) / name).read_bytes())


def prepare_notebook(request: PageHandler, notebook: Any, cwd: str) -> Any:
    """Put a lesson in the app's place. Voila itself reads only from one folder.

    The lesson gets the navigation bar, and its links between notebooks become routes.
    """
    if not (path := request.lesson):
        return notebook
    base, files = request.base_url, cast(Any, nbformat)
    lesson = files.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    notebook.metadata["title"] = lesson.metadata.get("title", path.stem)
    notebook.metadata["navigation"] = str(navigation("lessons", base))
    arrival = files.v4.new_code_cell(f"__import__('os').chdir({str(path.parent)!r})")
    notebook.cells = [arrival, *lesson.cells]
    for cell in lesson.cells:
        if cell.cell_type == "markdown":
            source = re.sub(r"\]\(\.\./app\.ipynb#([\w&=-]+)\)", rf"]({base}?view=\1)", cell.source)
            cell.source = re.sub(r"\]\(([\w-]+)\.ipynb\)", rf"]({base}lessons/\1)", source)
    return notebook
