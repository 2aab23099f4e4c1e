"""Voila, set up to serve the app and nothing else."""

import logging
import re
import socket
import sys
import webbrowser
from threading import Thread
from typing import Any

import zmq
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from ..formats.shipped import content_folder
from .handlers import (
    TEMPLATE,
    AssetHandler,
    MissingHandler,
    PageHandler,
    ShutdownHandler,
    prepare_notebook,
)
from .kernels import OwnKernelSpecs

_VOILA_ROUTES = ("/api/kernels/", "/voila/static/", "/voila/labextensions/")
_EXTENSIONS = [
    "@voila-dashboards/widgets-manager8",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
    "ipycanvas",
]


def _config() -> Config:
    config = Config()
    config.VoilaConfiguration.update(
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=_EXTENSIONS,
        kernel_spec_manager_class=OwnKernelSpecs,
        prelaunch_hook=prepare_notebook,
    )
    # For pages that vanish without a word, as when a laptop's lid closes.
    config.MappingKernelManager.update(cull_idle_timeout=180, cull_interval=30)
    config.KernelManager.transport_encryption = "auto" if zmq.has("curve") else "disabled"
    return config


class Server(Voila):  # type: ignore[misc]
    """The app on a bound socket, under a base URL. Other keywords set Voila's traits."""

    def __init__(
        self, listener: socket.socket, open_browser: bool, *, base_url: str = "/", **traits: Any
    ) -> None:
        host, port = listener.getsockname()[:2]
        super().__init__(
            config=_config(),
            config_file_paths=[],
            log_level=logging.WARNING,
            root_dir=str(content_folder() / "notebooks"),
            ip=host,
            port=port,
            open_browser=open_browser,
            base_url=f"/{base_url.strip('/')}/".replace("//", "/"),
            **traits,
        )
        self._listener = listener
        # Trust concerns a notebook's saved outputs, and none is ever shown.
        self.log.addFilter(lambda record: "is not trusted" not in str(record.msg))

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths: list[str] = [str(TEMPLATE)]

    def init_settings(self) -> dict[str, Any]:
        # Refusing other host names keeps a website from reaching the app by DNS rebinding.
        settings = {**super().init_settings(), "allow_remote_access": False}
        return {**settings, "ws_ping_interval": 30_000, "ws_ping_timeout": 30_000}

    def init_handlers(self) -> list[Any]:
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        base = self.base_url.rstrip("/")
        stock = [(path.removeprefix(base), *rest) for path, *rest in super().init_handlers()]
        routes = [
            *(route for route in stock if route[0].startswith(_VOILA_ROUTES)),
            (r"/voila/api/shutdown/(.*)", ShutdownHandler),
            (r"/static/(style\.css|bridge\.js|page\.css|page\.js|icon\.svg)", AssetHandler),
            (r"/", PageHandler, page),
            (r"/lessons/([^/]+)", PageHandler, page),
            (r"", RedirectHandler, {"url": self.base_url, "permanent": False}),
        ]
        # A base URL can hold a user's name, and so any character.
        return [
            *((re.escape(base) + path, *rest) for path, *rest in routes),
            (r"/(.*)", MissingHandler, page),
        ]

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets([self._listener])
        url = f"http://{self.ip}:{self.port}{self.base_url}"
        print(f"Quantum Wars is running at {url}\nPress Ctrl+C to stop it.", flush=True)
        if self.open_browser:
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        self.ioloop = IOLoop.current()
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            print("Stopping.", file=sys.stderr)
        finally:
            self.stop()


def serve(listener: socket.socket, open_browser: bool, **options: Any) -> None:
    """Serve on a bound socket until interrupted. The options are `Server`'s."""
    server = Server(listener, open_browser, **options)
    server.initialize([])
    server.start()
