"""The sandbox: any circuit, and what each fault does to it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from markupsafe import Markup

from ..board import Board
from ..drawing.colours import TRACKS
from ..drawing.scene import Badge, Overlay
from ..engine.codes import read_operators
from ..engine.errors import QwarsError, counted
from ..engine.faults import Fault, read_fault
from ..engine.harm import UNNOTICED
from ..engine.notation import Cell
from ..engine.pauli import read_pauli, sparse
from ..formats.annotation_text import parity_text
from ..formats.toml.board_files import Study
from ..markup.tags import Content, button, field, fold, tag
from .circuit_bench import Case
from .circuit_tools import size_buttons
from .exchange import Exchange
from .fault_words import fact_list, outcome
from .free_board import drawable
from .panel import Event

_HEAT = {
    "logical": (
        "Logical flips",
        "A fault at L flips a logical operator. One at ! does so with no alarm.",
    ),
    "alarms": ("Alarms", "The most detectors and stabilizers that one fault here sets off."),
    "weight": ("Spread", "The greatest weight that one fault here has at the right edge."),
}
_MOST_CAUSES = 300


class Sandbox(Exchange):
    """A circuit to edit and to put faults in, with a heat map, imports and exports.

    `errors` are Pauli strings or faults such as `X@b2`. `stabilizers` and `logicals` give the code
    that an arriving error is judged by.

    >>> sandbox = Sandbox(Board(wires=2, columns=2).place("CX b0 b1"), errors=["X@a0"])
    >>> sandbox.board, sandbox.errors
    (Board(wires=2, columns=2).place('CX b0 b1'), ('X@a0',))
    """

    _heat = ""
    _editable = True
    _asked: tuple[str, int] | None = None  # the outcome whose causes are shown
    _on_change: Callable[[], None] | None = None

    def __init__(
        self,
        board: Board | None = None,
        *,
        errors: Sequence[str] = (),
        stabilizers: Sequence[str] = (),
        logicals: Sequence[str] = (),
    ) -> None:
        circuit = drawable(Board(4, 8) if board is None else board)
        faults, checks, operators = (
            [g] if isinstance(g, str) else g for g in (errors, stabilizers, logicals)
        )
        super().__init__(
            Study(
                circuit,
                tuple(read_fault(text, circuit) for text in faults),
                *(
                    tuple(read_pauli(p, circuit.wires).pauli for p in g)
                    for g in (checks, operators)
                ),
            )
        )
        self._refresh()

    @classmethod
    def _of(cls, study: Study, on_change: Callable[[], None]) -> "Sandbox":
        """The app's own, which has an address."""
        sandbox = cls(
            Board._of(study.circuit),
            errors=[str(error) for error in study.errors if error.cells],
            stabilizers=study.stabilizers,
            logicals=study.logicals,
        )
        sandbox._on_change = on_change
        return sandbox

    @property
    def board(self) -> Board:
        """The board as it now stands."""
        return Board._of(self._case.study.circuit)

    @property
    def errors(self) -> tuple[str, ...]:
        """The errors that are being followed."""
        return tuple(map(str, self._case.study.errors))

    def _changed(self, *, played: bool) -> None:
        self._refresh()
        if self._on_change:
            self._on_change()

    def _outcomes(self) -> dict[tuple[str, int], tuple[str, str]]:
        """What can be asked about, with its name and meaning. Detectors supersede readouts."""
        circuit = self._case.study.circuit
        found = {
            (kind, n): (f"{letter}{n}", parity_text(parity))
            for kind, letter in (("detectors", "D"), ("observables", "L"))
            for n, parity in enumerate(getattr(circuit.notes, kind))
        }
        readouts = circuit.readouts.items()
        return found or {("flips", n): (str(p.cells[0]), str(p)) for p, n in readouts}

    def _causes(self) -> list[Fault]:
        asked = self._asked
        return list(self._case.harm.causes(*asked)) if asked and asked in self._outcomes() else []

    def _overlay(self) -> Overlay:
        overlay = super()._overlay()
        try:
            return overlay._replace(
                heat=tuple(self._heat_marks()), causes=tuple(self._cause_marks())
            )
        except QwarsError as refusal:
            self._heat, self._asked, self._refusal = "", None, str(refusal)
            return overlay

    def _heat_marks(self) -> Iterator[Badge]:
        harm = self._case.harm
        worst = harm.worst(self._heat) if self._heat in harm.measures else {}
        most = max(3, *worst.values(), 0)
        for cell, value in worst.items():
            if self._heat == "logical":
                yield Badge(cell, "!", 2) if value == UNNOTICED else Badge(cell, "L", 1)
            else:
                yield Badge(cell, str(value), round(2 * (value - 1) / (most - 1)))

    def _cause_marks(self) -> Iterator[Badge]:
        letters: dict[Cell, str] = {}
        # A fault on two wires is listed, but marked only if neither half would do alone.
        for fault in sorted(self._causes(), key=lambda fault: len(fault.cells)):
            if len(fault.cells) == 1 or letters.keys().isdisjoint(fault.cells):
                for cell, letter in (*fault.paulis, *((cell, "f") for cell in fault.flips)):
                    letters[cell] = letters.get(cell, "").replace(letter, "") + letter
        return (
            Badge(cell, text.replace("f", " flip").strip(), 1) for cell, text in letters.items()
        )

    def _do_heat(self, event: Event) -> None:
        self._heat, self._asked = event["value"], None
        self._redraw()

    def _do_ask(self, event: Event) -> None:
        kind, index = event["value"].split()
        asked = kind, int(index)
        self._asked, self._heat = None if asked == self._asked else asked, ""
        self._redraw()

    def _do_code(self, event: Event) -> None:
        study = self._case.study
        checks, operators = (
            read_operators(event[key], study.circuit.wires) for key in ("stabilizers", "logicals")
        )
        self._history.add(
            Case(replace(study, stabilizers=checks, logicals=operators), "set the code")
        )
        self._settle(played=True)

    def _error_list(self) -> Iterator[Markup]:
        case = self._case
        faults = [*case.study.errors, *filter(None, [case.together])]
        for index, fault in enumerate(faults):
            together = index == len(case.study.errors)
            in_front = fault is self._fault
            number = tag(
                "span.number", str(index + 1), style=f"background:{TRACKS[index % len(TRACKS)]}"
            )
            label = "All together" if together else [number, str(fault)]
            remove = button(
                "×", "edit", "step", value=f"drop error {index + 1}", aria_label=f"Delete {fault}"
            )
            facts = outcome(
                case.study.circuit, case.code, case.trail(fault, self._backward), case.harm.random
            )
            yield tag(
                f"div.error.{'front' * in_front}",
                button(label, "front", "name", value=index, aria_pressed=str(in_front).lower()),
                None if together else remove,
                fact_list(facts)
                if in_front
                else tag("small", " · ".join(f"{n} {w}" for n, w in facts[:3])),
            )

    def _outcome_list(self) -> Content:
        outcomes, trails = self._outcomes(), self._scene().trails
        if not outcomes:
            return None
        random = self._case.harm.random
        chips = (
            button(
                name + "?" * (index in getattr(random, kind)),
                "ask",
                "chip.fired" if trails and index in getattr(trails[0].end, kind) else "chip",
                value=f"{kind} {index}",
                title=meaning,
                aria_pressed=str((kind, index) == self._asked).lower(),
            )
            for (kind, index), (name, meaning) in outcomes.items()
        )
        noun = (
            "Readouts"
            if ("flips", 0) in outcomes
            else "Detectors and observables"
            if ("observables", 0) in outcomes
            else "Detectors"
        )
        unsure = any(index in getattr(random, kind) for kind, index in outcomes)
        return tag(
            "section.menu",
            tag("h3", noun),
            tag("div.outcomes", chips),
            tag(
                "small",
                "Pick one to see every fault that changes it.",
                " ? marks one that is random without faults." * unsure,
            ),
            self._cause_list(outcomes),
        )

    def _cause_list(self, outcomes: dict[tuple[str, int], tuple[str, str]]) -> Content:
        if self._asked not in outcomes:
            return None
        assert self._asked
        causes, (name, meaning) = self._causes(), outcomes[self._asked]
        causes.sort(key=lambda fault: len(fault.cells))
        chips = (button(str(f), "edit", "chip", value=str(f)) for f in causes[:_MOST_CAUSES])
        rest = ", ".join(map(str, causes[_MOST_CAUSES:]))
        words = f"{name} ({meaning}) is changed by {counted(len(causes), 'single fault')}."
        return tag(
            "div.stack",
            tag("p.note", words, " Pick one to follow it."),
            tag("div.outcomes", chips, tag("small", rest)),
        )

    def _heat_row(self) -> Markup:
        measures = self._case.harm.measures
        choices = {"": "Off", **{name: _HEAT[name][0] for name in measures}}
        buttons = (
            button(label, "heat", "chip", value=name, aria_pressed=str(name == self._heat).lower())
            for name, label in choices.items()
        )
        noisy = self._case.study.circuit.notes.noise
        source = " Faults are those of the file’s noise." if noisy else " Any gate may be faulty."
        legend = tag("small", _HEAT[self._heat][1], source) if self._heat in measures else None
        widen = button("Let any gate be faulty", "edit", "chip", value="drop noise")
        choices_row = tag("div.outcomes", buttons, widen if noisy and self._editable else None)
        return tag("section.menu", tag("h3", "Heat map"), choices_row, legend)

    def _code_form(self) -> Markup:
        study = self._case.study
        boxes = (
            field(label, key, ", ".join(map(sparse, getattr(study, key))), placeholder)
            for label, key, placeholder in (
                ("Stabilizers", "stabilizers", "such as Z0*Z1, Z1*Z2"),
                ("Logical operators", "logicals", "such as X0*X1*X2, Z0"),
            )
        )
        form = tag(
            "form.stack",
            boxes,
            tag("div.row", tag("button.button", "Apply")),
            data_do="code",
            data_key=id(self._case),
        )
        return fold("Stabilizers and logicals", form, opened=True)

    def _render(self) -> Markup:
        stage = self._stage(editable=True, camp=self._tool is not None, zoomed=True)
        stepped = self._crossed != self._rest and not self._anchor
        words = (stepped and self._march_words()) or f"{self._news} {self._placing_words()}".strip()
        backward = tag("input", type="checkbox", data_do="direction", checked=self._backward)
        main = [
            self._toolbar(),
            stage,
            tag("div.row.spread", self._zoom_buttons(), size_buttons()),
            self._controls(),
        ]
        side = [
            self._status(words),
            tag("div.notes", self._error_list(), aria_live="polite"),
            tag("div.row", tag("label.switch", backward, "Follow backward"), self._qiskit_button()),
            tag("div.stack", self._outcome_list()),
            self._heat_row(),
            self._move_box(),
            self._log(tag("li", case.said) for case in self._history.past[1:]),
            self._switches("preview", "symbols", "slow"),
        ]
        folds = [
            self._open_fold(),
            tag("div.stack", self._code_form(), fold("What Move takes", _MOVES)),
            self._export_fold(),
        ]
        return tag(
            "div.sandbox",
            self._table(main, side, "wide"),
            tag("div", self._comparison()),
            tag("div.folds", folds),
        )


_MOVES = fact_list(
    [
        ("H a0, CX b0 b1, MPP XZ c0 c2", "place a gate"),
        ("-b2", "removes a gate"),
        ("XIZ, X@b2, X@b2*Z@b3, flip@c1", "follow an error"),
        ("insert c, delete c", "make or remove an empty column"),
        ("detector c1 e1, observable f0", "compare readouts"),
        ("drop detector 0, drop error 1", "take one away"),
        ("e0 if c3 c4 is 10", "puts a condition on the X, Y or Z at e0"),
    ]
)
