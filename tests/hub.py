"""A real JupyterHub on loopback, with the shipped configuration."""

import os
import shutil
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from tests.postgresql import missing
from tests.servers import eventually, free_port, serving

CONFIGURATION = Path(__file__).parents[1] / "deploy" / "jupyterhub_config.py"
COMMAND = [sys.executable, "-m", "jupyterhub", "-f", str(CONFIGURATION)]
PASSWORD = "the class's password"


def need_jupyterhub():
    if not find_spec("jupyterhub"):
        missing('These tests start a JupyterHub: pip install -e ".[hub]"')
    if not shutil.which("configurable-http-proxy"):
        missing("JupyterHub needs configurable-http-proxy on PATH, and it is not there.")


@contextmanager
def running_hub(folder, database, users):
    need_jupyterhub()
    (folder / "students.txt").write_text("\n".join(users), encoding="utf-8")
    url = f"http://127.0.0.1:{free_port()}"
    ports = [
        f"--JupyterHub.bind_url={url}",
        f"--JupyterHub.hub_bind_url=http://127.0.0.1:{free_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{free_port()}",
    ]
    environment = {
        # Debian's proxy needs this under a Node.js that is not Debian's.
        "NODE_PATH": "/usr/share/nodejs",
        **os.environ,
        "QWARS_DATABASE": database,
        "QWARS_HUB_PASSWORD": PASSWORD,
    }
    with serving([*COMMAND, *ports], folder, environment) as served:

        def ready():
            log = served.log.read_text(errors="replace")
            assert served.process.poll() is None, log
            return "JupyterHub is now running" in log

        eventually(ready, 120)
        yield served._replace(url=url)


def log_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
