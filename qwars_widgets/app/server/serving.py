"""Voila, set up to serve the app and nothing else."""

import logging
import os
import re
import socket
import sys
import webbrowser
from contextlib import suppress
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

import zmq
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.web import RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from ...content.library import content_folder
from ...hosts.jupyter import PUBLIC_URL_VARIABLE
from . import lan, ports
from .admission import PageKernels
from .handlers import (
    TEMPLATE,
    AssetHandler,
    ForeignHostHandler,
    MissingHandler,
    PageHandler,
    prepare_notebook,
)
from .kernel_routes import ChannelsHandler, KernelStateHandler, ShutdownHandler
from .kernels import OwnKernelSpecs

_VOILA_ROUTES = ("/voila/static/", "/voila/labextensions/")
_KERNEL = r"/api/kernels/(?P<kernel_id>[\w-]+)"
# A kernel's channels to the server and to its page, with room to spare.
_SOCKETS_A_KERNEL = 16
# Trust concerns a notebook's saved outputs, and none is shown. No restart is ever tried.
_BESIDE_THE_POINT = re.compile(
    "ping_timeout .* cannot be longer|is not trusted|restart(ed)? failed"
)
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
        multi_kernel_manager_class=PageKernels,
        prelaunch_hook=prepare_notebook,
    )
    # For pages that vanish without a word, as when a laptop's lid closes.
    config.MappingKernelManager.update(cull_idle_timeout=180, cull_interval=30)
    # A restarted kernel would have none of its page's widgets, and still take a place.
    config.KernelRestarter.update(restart_limit=0, time_to_dead=1.0)
    config.KernelManager.transport_encryption = "auto" if zmq.has("curve") else "disabled"
    return config


def _allow_sockets(context: "zmq.Context[Any]", count: int) -> None:
    """The usual limits on open files, 256 or 1,024, are too few for a class."""
    context.set(zmq.MAX_SOCKETS, min(1024 + count, int(context.get(zmq.SOCKET_LIMIT))))
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 1024 + 2 * count
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class Server(Voila):  # type: ignore[misc]
    """The app on a bound socket, under a base URL. Other keywords set Voila's traits."""

    def __init__(
        self,
        listener: socket.socket,
        open_browser: bool,
        *,
        base_url: str = "/",
        max_kernels: int = ports.DEFAULT_MAX_KERNELS,
        on_lan: bool = False,
        **traits: Any,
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
        self._listener, self._max_kernels, self._on_lan = listener, max_kernels, on_lan
        self._shared = self._share() if on_lan else []
        for log in (self.log, logging.getLogger("tornado.general")):
            log.addFilter(lambda record: not _BESIDE_THE_POINT.search(str(record.msg)))

    def _share(self) -> list[str]:
        """The addresses for other machines. Invitations use the first."""
        urls = [f"http://{address}:{self.port}{self.base_url}" for address in lan.addresses()]
        if chosen := os.environ.get(PUBLIC_URL_VARIABLE):
            urls = [chosen.rstrip("/") + "/"]
        if urls:
            os.environ[PUBLIC_URL_VARIABLE] = urls[0]
        return urls

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths: list[str] = [str(TEMPLATE)]

    def init_settings(self) -> dict[str, Any]:
        settings = super().init_settings()
        _allow_sockets(self.kernel_manager.context, _SOCKETS_A_KERNEL * self._max_kernels)
        return {
            **settings,
            # Refusing other host names keeps a website from reaching the app by DNS rebinding.
            # On a network, `ForeignHost` does that.
            "allow_remote_access": self._on_lan,
            # Jupyter Server's own error pages fail to render here, with a long traceback.
            "jinja2_env": settings["voila_jinja2_env"],
            "lan": self._on_lan,
            "max_kernels": self._max_kernels,
            "ws_ping_interval": 30_000,
            # It is compared with the age of the last pong, which is a whole interval at best.
            "ws_ping_timeout": 90_000,
        }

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
            (_KERNEL, KernelStateHandler),
            (_KERNEL + "/channels", ChannelsHandler),
            (r"/voila/api/shutdown/(.*)", ShutdownHandler),
            (r"/static/(style\.css|widget\.js|page\.css|page\.js|icon\.svg)", AssetHandler),
            (r"/", PageHandler, page),
            (r"/lessons/([^/]+)/?", PageHandler, page),
            (r"", RedirectHandler, {"url": self.base_url, "permanent": False}),
        ]
        foreign = lan.ForeignHost(*(urlsplit(url).hostname or "" for url in self._shared))
        return [
            *([(foreign, ForeignHostHandler)] if self._on_lan else []),
            # A base URL can hold a user's name, and so any character.
            *((re.escape(base) + path, *rest) for path, *rest in routes),
            (r"/(.*)", MissingHandler, page),
        ]

    def listen(self) -> None:
        HTTPServer(self.app).add_sockets([self._listener])
        url = f"http://{ports.HOST if self._on_lan else self.ip}:{self.port}{self.base_url}"
        lines = [f"Quantum Wars is running at {url}"]
        if self._on_lan:
            lines.append(lan.announcement(self._shared, self.port, self._max_kernels))
        print(*lines, "Press Ctrl+C to stop it.", sep="\n", flush=True)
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
