"""The harm that a student is to cause with one fault, or to prevent."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from ....engine.circuit import Circuit
from ....engine.codes import Code
from ....engine.errors import counted, listed
from ....engine.linear import pack, unpack
from ....engine.pauli import PauliSum, sparse
from ....engine.sweep import Effect
from ...arrivals import detector_names
from ...exercise import Facts
from ...relabelling import Relabelling

HarmKind = Literal["weight", "logical", "detectors"]
_X_PART, _Z_PART = str.maketrans("YZ", "XI"), str.maketrans("YX", "ZI")


class Judgement(NamedTuple):
    harmful: bool
    words: str  # what the fault does, to follow its name


def effect_of(arrived: PauliSum) -> Effect:
    return Effect(arrived.detectors, arrived.observables, arrived.flips, arrived.terms[0].pauli)


@dataclass(frozen=True)
class Hazard:
    """An error of some weight, or a logical flip, that no detector notices; or given detectors."""

    code: Code
    harm: HarmKind = "weight"
    weight: int = 2
    css: bool = False  # weigh the X part and the Z part apart, as a CSS code's decoder does
    extra_errors: int = 0  # on the data, that may help toward a logical flip: 0 or 1
    fires: tuple[int, ...] = ()

    def __str__(self) -> str:
        if self.harm == "detectors":
            return f"fires {detector_names(self.fires)}{', and no other' if self.fires else ''}"
        if self.harm == "weight":
            what = "an X or Z error" if self.css else "an error"
            return f"leaves {what} of weight {self.weight} or more{self._up_to}, unnoticed"
        if self.extra_errors:
            return "comes within one data error of a logical flip, unnoticed"
        return "flips a logical operator, unnoticed"

    @property
    def _up_to(self) -> str:
        return " up to stabilizers" if self.code.stabilizers else ""

    def rules_in_force(self, terrain: Circuit) -> Iterator[str]:
        if self.harm != "detectors" and terrain.notes.detectors:
            yield "“Unnoticed” means that no detector fires."
        if self.css:
            yield "The error's X part and Z part are weighed apart."

    def paper_facts(self) -> Facts:
        groups = {"Stabilizers": self.code.stabilizers, "Logicals": self.code.logicals}
        return [(name, ", ".join(map(sparse, group))) for name, group in groups.items()]

    def relabelled(self, relabelling: Relabelling) -> "Hazard":
        groups = self.code.stabilizers, self.code.logicals
        operators = (tuple(map(relabelling.string, group)) for group in groups)
        return replace(self, code=Code(self.code.wires, *operators))

    def is_done_by(self, effect: Effect) -> bool:
        if self.harm == "detectors":
            return effect.detectors == self.fires
        if effect.detectors:
            return False
        if self.harm == "weight":
            return self._weight(effect.pauli) >= self.weight
        return bool(effect.observables) or self._accomplice(effect.pauli) is not None

    def judge(self, effect: Effect) -> Judgement:
        harmful, left = self.is_done_by(effect), self.code.on_data(effect.pauli)
        if self.harm == "detectors" or effect.detectors:
            caught = "" if self.harm == "detectors" else ", so it is caught"
            return Judgement(harmful, f"fires {detector_names(effect.detectors)}{caught}")
        words = f"leaves {sparse(left)} on the data" if left.strip("I") else "leaves the data clean"
        if self.harm == "weight" and left.strip("I"):
            part = "whose heavier part, X or Z, has" if self.css else "which has"
            words += f", {part} weight {self._weight(left)}{self._up_to}"
        elif self.harm == "logical" and effect.observables:
            words = f"flips {listed(f'L{index}' for index in effect.observables)} unnoticed"
        elif self.harm == "logical" and harmful:
            other = sparse(self._accomplice(left) or "")
            joined = "" if other == "I" else f"and with {other} that is "
            words += f", {joined}a logical error"
        elif left.strip("I"):
            allowed = counted(self.extra_errors, "error")
            words += f", which is more than {allowed} from a logical one"
        return Judgement(harmful, words)

    def _weight(self, error: str) -> int:
        parts = (error.translate(_X_PART), error.translate(_Z_PART)) if self.css else (error,)
        return max(self.code.weight(part)[0] for part in parts)

    @cached_property
    def _helpers(self) -> dict[str, list[int]]:
        """No further error, and each lone one if that is allowed, by syndrome."""
        code, found = self.code, dict[str, list[int]]()
        lone = [p << 2 * wire for wire in code.data_wires for p in (1, 2, 3)] * self.extra_errors
        for bits in (0, *lone):
            found.setdefault(code.syndrome(unpack(bits, code.wires)), []).append(bits)
        return found

    def _accomplice(self, error: str) -> str | None:
        """An error that makes a logical operator together with this one."""
        code = self.code
        for bits in self._helpers.get(code.syndrome(error), ()):
            if code.flipped(unpack(bits ^ pack(error), code.wires)):
                return unpack(bits, code.wires)
        return None
