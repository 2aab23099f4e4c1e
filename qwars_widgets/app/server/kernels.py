"""The kernel that each page gets."""

import sys
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from ...hosts.jupyter import OWN_PAGE_VARIABLE

_NAME = "python3"
# NumPy would start a thread for each core in every kernel.
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", OWN_PAGE_VARIABLE: "1"}
# ipykernel imports the debugger, over a hundred modules, if it can. No page can use it.
_WITHOUT_DEBUGGER = (
    "import runpy, sys; sys.modules['debugpy'] = None; "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
)


class OwnKernelSpecs(KernelSpecManager):
    """Always this interpreter, whatever other kernels are installed under the same name."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(
            argv=[
                sys.executable,
                "-c",
                _WITHOUT_DEBUGGER,
                "ipykernel_launcher",
                "-f",
                "{connection_file}",
                # A class's kernels would all queue for one history file.
                "--HistoryManager.enabled=False",
            ],
            display_name="Python 3",
            language="python",
            metadata={"supported_encryption": ["curve"]},
            env=ENVIRONMENT,
        )

    def get_all_specs(self) -> dict[str, Any]:
        return {_NAME: {"resource_dir": "", "spec": self.get_kernel_spec(_NAME).to_dict()}}
