"""The routes that the app adds to Voila."""

import re
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, RequestHandler
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler

from ..drawing.icons import soldier_icon
from ..formats import shipped
from ..game.rules import Side
from ..widgets.navigation import navigation
from ..widgets.served import STATIC

TEMPLATE = Path(__file__).parent / "template"


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """The app at `/`, and a lesson at `/lessons/NAME`. No other notebook or file is served."""

    async def get(self, path: str | None = None) -> None:
        if path is not None and path not in (lesson.name for lesson in shipped.lessons()):
            raise HTTPError(404)
        # Reading the token sets the cookie without which the page can't free its kernel.
        self.xsrf_token  # noqa: B018
        await super().get("app.ipynb" if path is None else f"lessons/{path}.ipynb")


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
        else:
            self.write(((TEMPLATE if name.startswith("page") else STATIC) / name).read_bytes())


def prepare_notebook(request: JupyterHandler, notebook: Any, cwd: str) -> None:
    """Give a lesson the navigation bar, and turn its links between notebooks into routes."""
    if cwd != "lessons":
        return
    base = request.base_url
    notebook.metadata["navigation"] = str(navigation("lessons", base))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            source = re.sub(r"\]\(\.\./app\.ipynb#([\w&=-]+)\)", rf"]({base}?view=\1)", cell.source)
            cell.source = re.sub(r"\]\(([\w-]+)\.ipynb\)", rf"]({base}lessons/\1)", source)
