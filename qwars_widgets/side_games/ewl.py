"""The Eisert–Wilkens–Lewenstein scheme. Player 1 is the leftmost factor and bit.

A strategy is a unit vector (a, b, c, d), for U = aI + b·iX + c·iY + d·iZ. When all play within
I and iX, which commute with J, the squares of a and b act just as the odds of a classical mixture.
"""

from dataclasses import dataclass
from itertools import combinations
from math import atan2, cos, hypot, pi, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Strategy = tuple[float, float, float, float]
# A row for each outcome, with each player's payoff.
Payoffs = tuple[tuple[float, ...], ...]

TOLERANCE = 1e-9
# The parts that a strategy of each space may have. Outside SU(2), none of them is negative.
SPACES = {"classical": (0, 1), "two-parameter": (0, 1, 3), "SU(2)": (0, 1, 2, 3)}
BASIS = np.array([[[1, 0], [0, 1]], [[0, 1j], [1j, 0]], [[0, 1], [-1, 0]], [[1j, 0], [0, -1j]]])


def strategy(theta: float, alpha: float = 0, beta: float = 0) -> Strategy:
    """U(θ, α, β)."""
    stay, flip = cos(theta / 2), sin(theta / 2)
    return stay * cos(alpha), flip * cos(beta), -flip * sin(beta), stay * sin(alpha)


def angles(played: Strategy) -> tuple[float, float, float]:
    a, b, c, d = (0.0 if abs(part) < TOLERANCE else part for part in played)
    return 2 * atan2(hypot(b, c), hypot(a, d)), atan2(d, a), -atan2(c, b) + 0.0


NAMED = {
    "C": strategy(0),
    "D": strategy(pi),
    "Q": strategy(0, pi / 2),
    "iY": strategy(pi, 0, -pi / 2),
    "½": strategy(pi / 2),
    "M": strategy(pi / 2, -pi / 16, pi / 16),
}


def is_within(played: Strategy, space: str) -> bool:
    outside = [abs(part) for n, part in enumerate(played) if n not in SPACES[space]]
    return not outside or (max(outside) < 1e-6 and min(played) > -1e-6)


def final_states(gamma: float, profiles: Array) -> Array:
    """J†(U₁ ⊗ … ⊗ U_N)J|0…0⟩ for each profile. The last axes are player and part."""
    matrices = np.tensordot(profiles, BASIS, 1)
    # The images of |0…0⟩ and of |1…1⟩, side by side.
    images = matrices[..., 0, :, :]
    for player in range(1, profiles.shape[-2]):
        joint = images[..., :, None, :] * matrices[..., player, None, :, :]
        images = joint.reshape(*joint.shape[:-3], -1, 2)
    middle = cos(gamma / 2) * images[..., 0] + 1j * sin(gamma / 2) * images[..., 1]
    states: Array = cos(gamma / 2) * middle - 1j * sin(gamma / 2) * middle[..., ::-1]
    return states


@dataclass(frozen=True)
class Ewl:
    table: Payoffs
    gamma: float
    space: str = "two-parameter"

    @property
    def players(self) -> int:
        return len(self.table[0])

    @property
    def slack(self) -> float:
        """The least gain that isn't rounding."""
        return TOLERANCE * max(1.0, float(np.abs(self.table).max()))

    def odds(self, profiles: Any) -> Array:
        chances: Array = np.abs(final_states(self.gamma, np.asarray(profiles))) ** 2
        return chances

    def payoffs(self, profiles: Any) -> Array:
        return np.dot(self.odds(profiles), self.table)  # type: ignore[no-any-return]

    def forms(self, profiles: Any, player: int) -> Array:
        """For each profile, the player's payoff as a quadratic form in their own strategy."""
        replaced = np.repeat(np.asarray(profiles, float)[..., None, :, :], 4, axis=-3)
        replaced[..., player, :] = np.eye(4)
        states = final_states(self.gamma, replaced)
        weighted = states * np.array(self.table)[:, player]
        forms: Array = (weighted @ states.conj().swapaxes(-1, -2)).real
        return forms

    def best_replies(self, profiles: Any, player: int) -> tuple[Array, Array]:
        """The most that a player can get by switching alone, and how, exactly.

        On the sphere that is the form's top eigenvector. On a part of it, the best is an
        eigenvector of the form on one of that part's faces, edges or corners.
        """
        forms, parts = self.forms(profiles, player), SPACES[self.space]
        whole = len(parts) == 4
        faces = [parts] if whole else [f for n in (1, 2, 3) for f in combinations(parts, n)]
        best, how = np.full(forms.shape[:-2], -np.inf), np.zeros(forms.shape[:-1])
        for face in map(list, faces):
            values, vectors = np.linalg.eigh(forms[..., face, :][..., face])
            top = vectors[..., -1] * np.where(vectors[..., -1].sum(-1, keepdims=True) < 0, -1, 1)
            better = (whole | (top.min(-1) > -TOLERANCE)) & (
                values[..., -1] > best + self.slack / 10
            )
            reply = np.zeros_like(how)
            reply[..., face] = top
            best, how = (
                np.where(better, values[..., -1], best),
                np.where(better[..., None], reply, how),
            )
        return best, how

    def is_nash(self, profiles: Any) -> Array:
        payoffs = self.payoffs(profiles)
        gains = [self.best_replies(profiles, k)[0] - payoffs[..., k] for k in range(self.players)]
        stable: Array = np.max(gains, axis=0) <= self.slack
        return stable
