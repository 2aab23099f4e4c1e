"""Who gets a kernel, and whose each kernel is."""

import os
from contextvars import ContextVar
from typing import Any
from uuid import uuid4

from jupyter_server.services.kernels.kernelmanager import (
    AsyncMappingKernelManager,
    ServerKernelManager,
)

from .forking import ForkingProvisioner, KernelParent, can_fork
from .kernels import ENVIRONMENT

# Voila starts a page's kernel itself, and has no way to be told its id.
_admitted: ContextVar[str] = ContextVar("admitted")


class PageKernel(ServerKernelManager):
    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        if origin := traits["parent"].origin:
            self.provisioner = ForkingProvisioner(origin, kernel_spec=self.kernel_spec, parent=self)


class PageKernels(AsyncMappingKernelManager):
    """A kernel for each page. A place is taken at once, so a crowd can't overrun the cap."""

    def __init__(self, **traits: Any) -> None:
        traits["kernel_manager_class"] = f"{__name__}.PageKernel"
        super().__init__(**traits)  # type: ignore[no-untyped-call]
        self.origin = KernelParent({**os.environ, **ENVIRONMENT}) if can_fork() else None
        self._owners: dict[str, str] = {}

    def admit(self, owner: str, cap: int) -> str | None:
        """The id of the kernel that this request will start, or None if there is no place."""
        if len(self._owners) >= cap:
            return None
        kernel_id = str(uuid4())
        self._owners[kernel_id] = owner
        _admitted.set(kernel_id)
        return kernel_id

    def owner(self, kernel_id: str) -> str | None:
        """None once the kernel has ended, or is ending."""
        return self._owners.get(kernel_id)

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        return str(await super().start_kernel(kernel_id=_admitted.get(), **options))

    async def release(self, kernel_id: str) -> None:
        """Free a place at once, for the page that a reload brings. Asking twice does no harm."""
        if self._owners.pop(kernel_id, None) is not None and kernel_id in self:
            await self.shutdown_kernel(kernel_id)  # type: ignore[no-untyped-call]

    def remove_kernel(self, kernel_id: str) -> Any:
        self._owners.pop(kernel_id, None)
        return super().remove_kernel(kernel_id)
