"""JupyterHub for Quantum Wars. docs/server/deployment.md explains it.

Run `jupyterhub -f jupyterhub_config.py` in a folder of its own, where the hub keeps its secrets,
with QWARS_DATABASE and QWARS_HUB_PASSWORD set and the users' names in students.txt.
"""

import hmac
import os
import secrets
import sys
from pathlib import Path

from qwars_widgets.app.database_choice import prepare_database
from qwars_widgets.engine.errors import QwarsError

c = get_config()  # noqa: F821


def required(name, meaning):
    return os.environ.get(name) or sys.exit(f"Set {name} to {meaning}.")


# Logging in. Whoever knows the shared password can be any student, so for a real course replace
# this part with your institution's authenticator.
roster = Path("students.txt")
if not roster.is_file():
    sys.exit(f"List the users' names, one to a line, in {roster.resolve()}.")
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = required("QWARS_HUB_PASSWORD", "the class's password")
c.Authenticator.allowed_users = set(roster.read_text(encoding="utf-8-sig").split())
c.Authenticator.allow_existing_users = False

# The hub answers on this machine only. Put your HTTPS proxy in front of it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Everyone shares one database. It is migrated here, so that no student's kernel has to.
try:
    prepare_database(required("QWARS_DATABASE", "a URL such as postgresql://qwars@localhost/qwars"))
except QwarsError as error:
    sys.exit(str(error).replace("--database", "QWARS_DATABASE"))

# Progress and seats follow a token that is made from the user's name and this key. Back it up.
key = Path("qwars_learner_key")
if not key.exists():
    key.touch(mode=0o600)
    key.write_text(secrets.token_hex(32))
secret = key.read_bytes().strip()
if len(secret) < 64:
    sys.exit(f"{key.resolve()} is damaged. Restore it, or delete it to start everyone afresh.")


def learner_token(spawner):
    return hmac.digest(secret, spawner.user.name.encode(), "sha256").hex()[:48]


# Each user's server runs under the hub's own account, with no isolation from the others. That is
# safe only because a page can't run code: never start JupyterLab this way.
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(Path("home").resolve())
c.Spawner.cmd = [sys.executable, "-m", "qwars_widgets.app.hub"]
c.Spawner.environment = {
    "QWARS_LEARNER": learner_token,
    "QWARS_DATABASE": os.environ["QWARS_DATABASE"],
    # PostgreSQL's own settings, so that the servers connect as the hub just did.
    "PGPASSFILE": str(Path.home() / ".pgpass"),
    **{name: value for name, value in os.environ.items() if name.startswith("PG")},
}
if content := os.environ.get("QWARS_CONTENT"):
    c.Spawner.environment["QWARS_CONTENT"] = str(Path(content).resolve())

# A class logs in all at once, and each server takes seconds of a core to start.
c.Spawner.http_timeout = 300
c.JupyterHub.concurrent_spawn_limit = 100

# Stop a server after 20 minutes with no page open. Its games and progress are in the database.
c.JupyterHub.services = [
    {
        "name": "culler",
        "command": [sys.executable, "-m", "jupyterhub_idle_culler", "--timeout=1200"],
    }
]
c.JupyterHub.load_roles = [
    {
        "name": "culler",
        "services": ["culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    }
]
