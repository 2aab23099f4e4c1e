"""A plain static host on loopback, which serves a folder below its root and sets no header."""

import gzip
import time
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Lock, Thread

BELOW = "/some/course"
_zipped = cache(gzip.compress)


class StaticHost(ThreadingHTTPServer):
    """`sent` counts bytes, `rate` limits them a second, and `open` holds Python back if clear."""

    def __init__(self, folder, compress):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
        self.url, self.compress = f"http://127.0.0.1:{self.server_port}{BELOW}", compress
        self.sent, self.rate, self.down, self.line, self.open = 0, None, False, Lock(), Event()
        self.open.set()

    def handle_error(self, request, client_address):
        """A page that closes breaks its connections."""


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(BELOW) if BELOW in path else "/none")

    def do_GET(self):
        host, path = self.server, Path(self.translate_path(self.path))
        if host.down:
            return
        if "app.bin" in self.path:
            host.open.wait()
        path = path / "index.html" if self.path.split("?")[0].endswith("/") else path
        if not (host.compress and path.is_file()):
            super().do_GET()
            return
        content = _zipped(path.read_bytes())
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(content), 16_384):
            part = content[start : start + 16_384]
            with host.line:
                host.sent += len(part)
                time.sleep(len(part) / host.rate if host.rate else 0)
            self.wfile.write(part)

    def log_message(self, *arguments):
        pass


@contextmanager
def static_host(folder, compress=False):
    """With `compress`, it gzips and sets a short lifetime, as GitHub Pages does."""
    with StaticHost(folder, compress) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.open.set()
            host.shutdown()
