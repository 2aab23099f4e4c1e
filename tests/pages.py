"""A page without a browser: it loads from a server, and talks to its kernel as a real one does."""

import json
import re
import socket
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlsplit
from uuid import uuid4

import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

# What a browser asks for, and the older one of plain JSON.
PROTOCOLS = (["v1.kernel.websocket.jupyter.org"], [])
_PARTS = ("header", "parent_header", "metadata", "content")


class Visitor:
    """One browser's cookies, at one server."""

    def __init__(self, url):
        address = urlsplit(url)
        self.host, self.port, self.base = address.hostname, address.port, address.path.rstrip("/")
        self.cookies = {}

    def _cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def begin(self, path, method="GET", **headers):
        """A response whose body is still to be read. The path is sent exactly as given."""
        connection = HTTPConnection(self.host, self.port, timeout=120)
        own = {"Cookie": self._cookie(), "X-XSRFToken": self.cookies.get("_xsrf", "")}
        connection.request(
            method, self.base + path, headers={**own, **headers, "Connection": "close"}
        )
        response = connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies.update({name: each.value for name, each in SimpleCookie(header).items()})
        return response

    def fetch(self, path, method="GET", **headers):
        with self.begin(path, method, **headers) as response:
            return response.status, response.read().decode(errors="replace")

    def load(self, path="/"):
        """The id of a new page's kernel, once its cells have run."""
        status, html = self.fetch(path)
        assert status == 200, status
        return kernel_of(html)

    def leave(self, kernel_id):
        self.fetch(f"/voila/api/shutdown/{kernel_id}", "POST")

    def connect(self, kernel_id, protocol=PROTOCOLS[0], **options):
        options.update(subprotocols=protocol)
        path = f"{self.base}/api/kernels/{kernel_id}/channels?session_id={uuid4()}"
        # With a socket of our own, no proxy named in the environment is used.
        line = socket.create_connection((self.host, self.port), timeout=60)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"ws://{self.host}:{self.port}{path}"
        return Channels(
            websocket.create_connection(
                address, socket=line, cookie=self._cookie(), skip_utf8_validation=True, **options
            )
        )


def kernel_of(html):
    found = re.search(r'"kernelId": "([\w-]+)"', html)
    return found and found[1]


class Screen(NamedTuple):
    widget: str
    key: int


class Channels:
    """A kernel's websocket, and the state of its widgets as heard so far."""

    def __init__(self, line):
        self.line, self.widgets, self.heard = line, {}, []

    def send(self, kind, content, channel="shell", metadata=None):
        header = {"msg_id": str(uuid4()), "msg_type": kind, "session": "page", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata or {}}
        message["content"] = content
        if self.line.subprotocol:
            parts = [json.dumps(message[part]).encode() for part in _PARTS]
            self.line.send_binary(serialize_msg_to_ws_v1(parts, channel))
        else:
            self.line.send(json.dumps({**message, "channel": channel}))
        return header["msg_id"]

    def receive(self):
        frame = self.line.recv()
        if not frame:
            raise ConnectionError("The server closed the websocket.")
        if self.line.subprotocol:
            parts = deserialize_msg_from_ws_v1(frame)[1]
            message = dict(zip(_PARTS, map(json.loads, parts), strict=False))
        else:
            message = json.loads(frame)
        self.heard.append(message)
        content = message["content"]
        if content.get("execution_state") == "dead":
            raise ConnectionError("The kernel died.")
        data = content.get("data", {})
        for name, model in data.get("states", {}).items():
            self.widgets[name] = model["state"]
        if "state" in data:
            self.widgets.setdefault(content["comm_id"], {}).update(data["state"])
        return message

    def finish(self, request):
        """Listen until the kernel has dealt with that request."""
        while True:
            message = self.receive()
            idle = message["content"].get("execution_state") == "idle"
            if idle and message["parent_header"].get("msg_id") == request:
                return

    def fetch_widgets(self):
        comm = {"comm_id": str(uuid4()), "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", comm, metadata={"version": "1.0.0"})
        self.finish(self.send("comm_msg", {**comm, "data": {"method": "request_states"}}))
        return self

    def widget(self, text):
        """The id of the newest widget whose HTML has that text."""
        found = [name for name, state in self.widgets.items() if text in state.get("_html", "")]
        return found[-1] if found else None

    def screen(self, text):
        """The innermost screen of that widget to begin before the text, or None."""
        if not (widget := self.widget(text)):
            return None
        before = self.widgets[widget]["_html"].partition(text)[0]
        return Screen(widget, int(re.findall(r'data-screen="(\d+)"', before)[-1]))

    def tell(self, widget, **event):
        data = {"method": "custom", "content": event}
        return self.send("comm_msg", {"comm_id": widget, "data": data})

    def begin(self, screen, **event):
        return self.tell(screen.widget, screen=screen.key, **event)

    def act(self, screen, **event):
        self.finish(self.begin(screen, **event))

    def close(self):
        self.line.shutdown()
