"""Finding a port on this machine, and how many pages it serves."""

import errno
import os
import socket
import sys

from ...engine.errors import QwarsError

HOST = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
# Thirty students with two tabs each, and their teacher.
DEFAULT_MAX_KERNELS = 64
_TRIES = 50
_BUSY = (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE))


def listen(port: int, host: str = HOST) -> socket.socket:
    """A listening socket on that port or, if it is busy, on the next free one."""
    for candidate in range(port, min(port + _TRIES, 65536)):
        try:
            listener = socket.create_server((host, candidate), backlog=256)
        except OSError as error:
            if error.errno in _BUSY:
                continue
            reason = os.strerror(error.errno or 0)
            raise QwarsError(
                f"Port {candidate} can't be used: {reason}. Choose another with --port."
            ) from None
        if candidate != port:
            print(f"Port {port} is busy, so port {candidate} is used instead.", file=sys.stderr)
        listener.setblocking(False)
        return listener
    raise QwarsError(f"Port {port} and the ports after it are busy. Choose another with --port.")
