"""Searches over whole profiles: for a Pareto improvement, and for equilibria."""

from functools import lru_cache
from itertools import product
from math import pi
from typing import NamedTuple

import numpy as np

from .ewl import NAMED, SPACES, Array, Ewl, Payoffs, Strategy, is_within

GAMMAS = tuple(np.linspace(0, pi / 2, 65).tolist())
_SAMPLES = 6_000


class Pareto(NamedTuple):
    """`better` is the payoffs of a profile that helps someone and harms nobody, if one is found."""

    better: tuple[float, ...] | None
    proven: bool
    searched: int


def _named(space: str) -> list[str]:
    return [name for name, played in NAMED.items() if is_within(played, space)]


@lru_cache(maxsize=8)
def _profiles(players: int, space: str) -> Array:
    """Every profile of named strategies, and seeded random ones, of which some are symmetric."""
    parts = list(SPACES[space])
    drawn = np.zeros((_SAMPLES, players, 4))
    drawn[..., parts] = np.random.default_rng(0).normal(size=(_SAMPLES, players, len(parts)))
    drawn[::4] = drawn[::4, :1]
    drawn = (drawn if len(parts) == 4 else abs(drawn)) / np.linalg.norm(
        drawn, axis=-1, keepdims=True
    )
    named = list(product([NAMED[name] for name in _named(space)], repeat=players))
    return np.concatenate([np.array(named), drawn])


@lru_cache(maxsize=4)
def _reachable(game: Ewl) -> Array:
    return game.payoffs(_profiles(game.players, game.space))


def pareto(game: Ewl, profile: tuple[Strategy, ...]) -> Pareto:
    now, others = game.payoffs(profile), _reachable(game)
    gains = others - now
    better = (gains.min(-1) >= -game.slack) & (gains.max(-1) > 1e3 * game.slack)
    if better.any():
        return Pareto(
            tuple(others[better][gains[better].sum(-1).argmax()].tolist()), True, len(others)
        )
    # Nothing beats a profile whose total is the greatest in the table.
    return Pareto(None, now.sum() >= max(map(sum, game.table)) - game.slack, len(others))


@lru_cache(maxsize=8)
def equilibria(table: Payoffs, space: str) -> dict[tuple[str, ...], list[bool]]:
    """For each profile of named strategies that is ever Nash, whether it is at each of GAMMAS."""
    players = len(table[0])
    names = [name for name in _named(space) if name not in ("½", "M")]
    labels = [
        *product(names, repeat=players),
        *((n,) * players for n in _named(space) if n not in names),
    ]
    profiles = np.array([[NAMED[name] for name in label] for label in labels])
    stable = np.array([Ewl(table, gamma, space).is_nash(profiles) for gamma in GAMMAS]).T
    return {label: row.tolist() for label, row in zip(labels, stable, strict=True) if row.any()}
