"""How one kernel wakes another on the same machine: by a datagram that itself says nothing."""

import asyncio
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from threading import Thread
from time import monotonic

# For changes made on another machine, and for any datagram that is lost.
POLL_SECONDS = 1.0
_LOOPBACK = "127.0.0.1"


def ring(ports: Iterable[int]) -> None:
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as sender:
        for port in ports:
            sender.sendto(b"\0", (_LOOPBACK, port))


class Bell:
    """For some seconds, calls back on the kernel's own thread at each ring, or else each poll."""

    def __init__(self, woken: Callable[[], None], seconds: float) -> None:
        self._woken, self._seconds, self._until = woken, seconds, monotonic() + seconds
        self._queued, self.port = False, 0
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return  # Outside a kernel there is nowhere to call back.
        ear = socket.socket(type=socket.SOCK_DGRAM)
        ear.bind((_LOOPBACK, 0))
        ear.settimeout(POLL_SECONDS)
        self.port = ear.getsockname()[1]
        Thread(target=self._listen, args=(ear, loop), name="qwars-bell", daemon=True).start()

    def prolong(self) -> bool:
        """False if it has already stopped."""
        if monotonic() >= self._until:
            return False
        self._until = monotonic() + self._seconds
        return True

    def stop(self) -> None:
        self._until = 0

    def _listen(self, ear: socket.socket, loop: asyncio.AbstractEventLoop) -> None:
        with ear, suppress(RuntimeError):  # The loop closes with the kernel.
            while monotonic() < self._until:
                with suppress(OSError):
                    ear.recv(1)
                if not self._queued:
                    self._queued = True
                    loop.call_soon_threadsafe(self._rung)

    def _rung(self) -> None:
        self._queued = False
        if monotonic() < self._until:
            self._woken()
