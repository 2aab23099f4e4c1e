"""Named ways to play."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ..engine.circuit import Circuit
from ..engine.errors import QwarsError, quoted, suggestion
from .setup import Setup, deal


@dataclass(frozen=True)
class Preset:
    """A recipe for a set-up, with a one-line pitch."""

    title: str
    pitch: str
    build: Callable[[Random], Setup]


PRESETS = {
    "standard": Preset(
        "Standard",
        "Five by five, one M each, and armies dealt afresh every game.",
        lambda random: Setup(Circuit(5, 5), deal(5, random)),
    ),
    "classic": Preset(
        "Classic",
        "The standard rules with two fixed armies, so you can learn the openings.",
        lambda _: Setup(Circuit(5, 5), ("XZYXZ", "XZYZX")),
    ),
}


def preset_setup(name: str, seed: int | str | None = None) -> Setup:
    """Deal a preset. The same seed gives the same deal."""
    if preset := PRESETS.get(name.strip().lower()):
        return preset.build(Random(None if seed is None else str(seed)))
    raise QwarsError(f"There is no preset {quoted(name)}. {suggestion(name, PRESETS)}")
