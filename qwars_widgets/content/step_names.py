"""The keys under which the answers to lessons' steps are saved. They are a stored format."""

import json
from functools import cache
from hashlib import sha256
from pkgutil import get_data
from typing import NamedTuple


def digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


@cache
def _first_keys() -> dict[str, str]:
    """By id, the steps that were released with none. Their keys stay those of their first words."""
    return dict(json.loads(get_data(__package__, "first_keys.json") or b""))


class StepName(NamedTuple):
    """A step goes by its id, so that its words can change. With none, it goes by its words."""

    words: str  # its prompt, or the path of its exercise
    id: str = ""

    @property
    def key(self) -> str:
        """How the keys of its answers begin. The digest of what it asks follows.

        >>> StepName("What arrives?", "first").key == StepName("Who arrives?", "first").key
        True
        """
        return f"step:{_first_keys().get(self.id) or digest(self.id or self.words)}:"

    @property
    def keys(self) -> tuple[str, ...]:
        """Also the key that it had before it was given an id."""
        return tuple(dict.fromkeys((self.key, StepName(self.words).key)))
