"""What `qwars site` prints, and its preview."""

import webbrowser
from collections.abc import Sequence
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ...engine.errors import counted
from ..server import ports
from ..site.building import build_site
from .progress_bar import progress_bar


def write_site(out: Path, only: Sequence[str], runtime: Path | None) -> None:
    names = [name.strip() for each in only for name in each.split(",") if name.strip()]
    contents = build_site(out, names, runtime, progress_bar, lambda s: print(f"{s}...", flush=True))
    for noun, published in (("lesson", contents.lessons), ("pack", contents.packs)):
        listing = ", ".join(each.name for each in published)
        print(f"Published {counted(len(published), noun)}{': ' if listing else ''}{listing}.")
    print(f"Wrote the site to {out}. Copy that folder to any web host.")


class _Files(SimpleHTTPRequestHandler):
    # Windows' registry may give these types that browsers won't run.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def log_message(self, *_arguments: object) -> None:
        pass


def preview_site(out: Path, port: int, open_browser: bool) -> None:
    listener = ports.listen(port)
    listener.setblocking(True)
    address = listener.getsockname()
    with ThreadingHTTPServer(address, partial(_Files, directory=out), False) as server:
        server.socket.close()
        server.socket = listener
        url = f"http://{ports.HOST}:{address[1]}/"
        print(f"The site is at {url}\nPress Ctrl+C to stop it.", flush=True)
        if open_browser:
            webbrowser.open(url)
        server.serve_forever()
