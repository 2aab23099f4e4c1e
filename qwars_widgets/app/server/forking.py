"""Starting kernels by forking, which spares each the imports and most of their memory."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import suppress
from threading import Lock
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

VARIABLE = "QWARS_FORK"


def can_fork() -> bool:
    """Windows has no fork, and macOS's system libraries are not safe to use after one."""
    return sys.platform == "linux" and os.environ.get(VARIABLE) != "0"


class KernelParent:
    """The server's end of `kernel_parent.py`. That process and its kernels end with the server."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._environment = environment
        self._turn = Lock()
        self._process = self._start()

    def _start(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.kernel_parent"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self._environment,
            start_new_session=True,  # Ctrl+C is for the server, which then stops the kernels.
        )

    def fork(self, **request: object) -> int:
        """A new kernel's process id. This waits until the imports are done."""
        with self._turn:
            if self._process.poll() is not None:
                self._process = self._start()
            requests, replies = self._process.stdin, self._process.stdout
            assert requests
            assert replies
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
            for line in replies:
                # A site's own start-up code may have printed something first.
                if line.strip().isdigit():
                    return int(line)
            raise ChildProcessError("The kernels' parent process has ended.")


class _Forked:
    """As much of `Popen` as a provisioner uses, for a process that is not this one's child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        # psutil won't signal another process that has come by the same id.
        self._process = psutil.Process(pid)

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def wait(self) -> int:
        return 0

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)


class ForkingProvisioner(LocalProvisioner):
    """Forks the kernel if it can, and otherwise starts it in the usual way."""

    def __init__(self, origin: KernelParent, **traits: Any) -> None:
        super().__init__(**traits)
        self._origin = origin

    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        try:
            pid = await asyncio.to_thread(
                self._origin.fork,
                arguments=cmd[cmd.index("-f") :],
                environment=options["env"],
                folder=options["cwd"],
            )
            process: Any = _Forked(pid)
        except (OSError, psutil.Error) as error:
            self.log.warning("A kernel could not be forked, so it starts afresh: %s", error)
            return await super().launch_kernel(cmd, **options)
        self.process, self.pid, self.cwd = process, pid, options["cwd"]
        return self.connection_info
