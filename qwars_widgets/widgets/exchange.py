"""Circuits into and out of the sandbox, and its check against Qiskit."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..content.any_circuit import open_study
from ..content.examples import EXAMPLES, example
from ..drawing.svg import scene_svg
from ..engine.errors import QwarsError, counted
from ..engine.faults import Fault
from ..formats.links import study_link
from ..formats.toml.board_files import Study, write_study
from ..markup.tags import Content, address, button, copy_link, fold, tag, upload
from .circuit_bench import Case, CircuitBench
from .circuit_tools import circuit_box
from .live_code import code_block
from .panel import Event, uploaded

if TYPE_CHECKING:
    from ..formats.qiskit.code import Comparison


def _stim(study: Study) -> str:
    from ..formats.stim.circuits import write_stim

    return write_stim(study.circuit)


def _qasm(study: Study) -> str:
    from ..formats.qasm.circuits import write_qasm

    return write_qasm(study.circuit)


def _python(study: Study) -> str:
    from ..formats.qiskit.code import circuit_code

    return circuit_code(study.circuit)


_WRITERS: dict[str, tuple[str, Callable[[Study], str]]] = {
    "py": ("Qiskit code", _python),
    "qasm": ("OpenQASM", _qasm),
    "stim": ("Stim", _stim),
    "toml": ("Board file", write_study),
}


class Exchange(CircuitBench):
    """An import is one more step in the history, so a failed one changes nothing."""

    _compared: "tuple[Case, Fault, Comparison] | None" = None
    _opened: tuple[Case, str] | None = None
    _busy = ""

    @property
    def _news(self) -> str:
        return self._busy or (
            self._opened[1] if self._opened and self._opened[0] is self._case else ""
        )

    def _open_study(self, name: str, study: Study) -> None:
        case = Case(study, f"opened {name}")
        self._history.add(case)
        circuit = study.circuit
        parts = (
            (circuit.wires - len(circuit.notes.hidden), "wire"),
            (len(circuit.gates), "gate"),
            (len(circuit.notes.detectors), "detector"),
        )
        self._opened = case, f"Opened {name}: {', '.join(counted(*p) for p in parts if p[0])}."
        self._front, self._zoom, self._backward, self._tool = 0, 0, False, "X"
        self._settle(played=True)
        self.send({"do": "look", "at": ".qw-toolbar", "rewind": True})

    def _slowly(self, words: str, work: Callable[[], None]) -> None:
        """Loading Qiskit takes a moment, so the page says what is going on."""
        self._busy = words
        self._refresh()
        self._busy = ""
        work()

    def _refuse(self, reason: str, event: Event) -> None:
        super()._refuse(reason, event)
        self.send({"do": "look", "at": "[role=status]"})

    def _do_load(self, event: Event) -> None:
        name, content = uploaded(event)
        self._slowly("Reading…", lambda: self._open_study(name, open_study(name, content)))

    def _do_paste(self, event: Event) -> None:
        name, content = "pasted text", event["circuit"].encode(errors="replace")
        self._slowly("Reading…", lambda: self._open_study(name, open_study(name, content)))

    def _do_example(self, event: Event) -> None:
        study = example(event["value"])
        self._open_study(f"“{EXAMPLES[event['value']][0]}”", study)

    def _do_export(self, event: Event) -> None:
        kind = event["value"]
        if kind == "svg":
            text = scene_svg(replace(self._shown_scene(), cursor=None))
        else:
            text = _WRITERS[kind][1](self._case.study)
        self._download(f"circuit.{kind}", text)
        notes = self._case.study.circuit.notes
        if kind == "stim" and notes.noise:
            self._opened = self._case, "The file has your noise’s places, at a nominal strength."
        elif kind in ("qasm", "py") and (notes.noise or notes.detectors or notes.observables):
            self._opened = self._case, "That format has no detectors, observables or noise."
        self._refresh()

    def _do_compare(self, _event: Event) -> None:
        if not (fault := self._fault):
            raise QwarsError("Put a fault on the board first.")

        def compare() -> None:
            from ..formats.qiskit.code import compare_with_qiskit

            self._compared = self._case, fault, compare_with_qiskit(self._case.study.circuit, fault)
            self._refresh()
            self.send({"do": "look", "at": ".qw-comparison .qw-note"})

        self._slowly("Running Qiskit…", compare)

    def _query(self) -> dict[str, str]:
        """The address of this state. A very large circuit doesn't fit in one."""
        setup = study_link(self._case.study)
        return {"view": "sandbox", **({"setup": setup} if setup else {})}

    def _qiskit_button(self) -> Markup:
        return button("Check with Qiskit", "compare", disabled=not self._fault)

    def _comparison(self) -> Content:
        if not self._compared or self._compared[:2] != (self._case, self._fault):
            return None
        _, fault, (code, printed, agrees) = self._compared
        verdict = (
            tag(
                "p.note.good",
                f"Qiskit agrees on where {fault} goes forward. It ran the code below.",
            )
            if agrees
            else tag(
                "p.note.warning", f"Qiskit disagrees about {fault}. Please report this circuit."
            )
        )
        return tag(
            "section.stack.comparison", verdict, tag("pre.code.printed", printed), code_block(code)
        )

    def _open_fold(self) -> Markup:
        examples = (
            button(title, "example", "chip", value=name) for name, (title, _) in EXAMPLES.items()
        )
        return fold(
            "Open a circuit",
            tag("div.outcomes", examples),
            circuit_box(upload("Open a file", "load", ".stim,.qasm,.toml,.txt")),
            opened=True,
        )

    def _export_fold(self) -> Markup:
        labels = {**{kind: label for kind, (label, _) in _WRITERS.items()}, "svg": "SVG"}
        buttons = (button(label, "export", value=kind) for kind, label in labels.items())
        query = self._query()
        link = (
            copy_link(address(**query), "button")
            if "setup" in query
            else tag(
                "p.note",
                "This circuit is too large for a link, so a reload loses it. Save a board file.",
            )
        )
        return fold("Export", tag("div.row", buttons, link), opened=True)
