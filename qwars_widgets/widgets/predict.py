"""Committing to a prediction before the army marches."""

from collections.abc import Sequence
from typing import get_args

from markupsafe import Markup

from ..board import Board
from ..drawing.scene import Scene
from ..engine.codes import Code
from ..engine.errors import QwarsError, quoted, suggestion
from ..engine.pauli import Term, read_pauli, weight
from ..exercises.checking import check_exercise
from ..exercises.exercise import Exercise
from ..exercises.hazard import detector_names
from ..exercises.prediction import Ask, Prediction, make_prediction
from ..exercises.scenes import prediction_scene
from ..markup.tags import Content, button, tag, text_entry
from ..search.budget import Budget
from .army_entry import army_buttons, cycled
from .exercise_table import ExerciseTable, Setting
from .fault_words import code_facts
from .free_board import drawable
from .panel import Event
from .table import Options


class PredictBench(ExerciseTable):
    """Nothing of the answer is sent to the page before a prediction is in."""

    def __init__(
        self, exercise: Exercise, setting: Setting, options: Options | None = None
    ) -> None:
        assert isinstance(exercise.goal, Prediction)
        super().__init__(options)
        self._goal, self._circuit = exercise.goal, exercise.terrain
        self._clear()
        self._begin(exercise, setting)

    def _clear(self) -> None:
        self._guess = Term(1.0, "I" * self._circuit.wires)
        self._bits = "0" * len(self._goal.labels(self._circuit))
        self._committed = False
        self._halt(self._rest)

    @property
    def _rest(self) -> int:
        """A fault's soldiers wait where it strikes, unless the way there gives something away."""
        fault = self._goal.fault
        if not fault or fault.flips or weight(self._goal.army.terms[0].pauli):
            return 0
        return fault.paulis[0][0].column + 1

    def _scene(self) -> Scene:
        return prediction_scene(self._goal, self._circuit, self._guess)

    @property
    def _mistake(self) -> str | None:
        army = "-" * (self._guess.coefficient < 0) + self._guess.pauli
        return self._goal.mistake(self._circuit, self._bits or army)

    @property
    def _met(self) -> bool:
        return self._committed and not self._mistake

    @property
    def _seen(self) -> bool:
        return self._committed and self._crossed >= self._scene().length

    @property
    def _solved(self) -> bool:
        return self._seen and self._met

    @property
    def _spent(self) -> int:
        return self._misses + 1

    @property
    def _started(self) -> bool:
        return False

    def _march_to(self, destination: int) -> None:
        if not self._committed:
            raise QwarsError("Make your prediction first.")
        super()._march_to(destination)

    def _revise(self, guess: Term | str) -> None:
        if isinstance(guess, str):
            self._bits = guess
        else:
            self._guess = guess
        self._committed = self._showing_answer = False
        self._halt(self._rest)
        self._refresh()

    def _read(self, text: str) -> Term | str:
        if self._bits:
            return self._goal.read_bits(self._circuit, text)
        return read_pauli(text, self._circuit.wires)

    def _do_cycle(self, event: Event) -> None:
        self._revise(self._guess._replace(pauli=cycled(self._guess.pauli, int(event["value"]))))

    def _do_sign(self, event: Event) -> None:
        self._revise(self._guess._replace(coefficient=-1.0 if event["value"] == "−" else 1.0))

    def _do_toggle(self, event: Event) -> None:
        bits = list(self._bits)
        bits[int(event["value"])] = "10"[int(bits[int(event["value"])])]
        self._revise("".join(bits))

    def _do_answer(self, event: Event) -> None:
        self._revise(self._read(event["text"]))
        self._do_commit(event)

    def _do_commit(self, event: Event) -> None:
        if not self._committed:
            self._committed = True
            self._missed() if self._mistake else self._succeeded()
        self._do_evolve(event)

    def _show_answer(self, moves: tuple[str, ...]) -> None:
        self._revise(self._read(moves[0]))
        self._showing_answer = True
        self._do_commit({})

    def _answer(self) -> list[str] | None:
        if not self._committed or self._showing_answer:
            return None
        sign = ("-" if self._guess.coefficient < 0 else "+") * self._goal.army.signed
        return [self._bits or sign + self._guess.pauli]

    def _restore(self, answer: list[str]) -> None:
        (text,) = answer
        self._revise(self._read(text))
        self._committed = True
        self._halt(self._scene().length)

    def _verdict(self) -> Markup:
        goal = self._goal
        if not self._committed:
            how = {
                "out": "Click each place under “You say” until it shows your answer.",
                "in": "Click each place in the camp on the left until it shows your answer.",
                "syndrome": "Set each check that fires to 1.",
                "readouts": "Set each readout that is flipped to 1.",
                "detectors": "Set each detector that fires to 1.",
            }
            return self._status(how[goal.ask] + " Then choose its sign." * goal.army.signed)
        if not self._seen:
            return self._status(self._march_words() or "The army sets out.")
        if mistake := self._mistake:
            return self._status(f"Not quite. {mistake}", "bad")
        fired = f" That fires {detector_names(self._scene().trails[0].end.detectors)}."
        syndrome = {"syndrome": f" The syndrome is {self._bits}.", "detectors": fired}.get(
            goal.ask, ""
        )
        return self._success(self._march_words() + syndrome, "Right!")

    def _body(self) -> Markup:
        layout, ask = self._scene().layout, self._goal.ask
        x = layout.halt(0, False) if ask == "in" else layout.aside_x
        places = None if self._bits else army_buttons(layout, x, self._guess.pauli, ask == "in")
        commit = button("Check my prediction", "commit", "primary", disabled=self._committed)
        side = [
            self._verdict(),
            self._check_buttons(),
            self._notes(self._sign_buttons(), commit),
            code_facts(self._circuit, Code(self._circuit.wires)) if ask == "detectors" else None,
            text_entry("Answer", "answer", "or type it", "Enter"),
            self._switches("symbols"),
        ]
        main = [self._stage(places), self._controls(enabled=self._committed)]
        return self._table(main, side, self._setting.style)

    def _check_buttons(self) -> Content:
        noun = {"readouts": "Readout", "detectors": "Detector"}.get(self._goal.ask, "Check")
        checks = [
            button(
                [tag("span", check), tag("b", bit)],
                "toggle",
                "check",
                value=index,
                aria_label=f"{noun} {check}",
                aria_pressed=str(bit == "1").lower(),
            )
            for index, (check, bit) in enumerate(
                zip(self._goal.labels(self._circuit), self._bits, strict=True)
            )
        ]
        return (
            tag("section.menu", tag("h3", f"{noun}s"), tag("div.tiles", checks)) if checks else None
        )

    def _sign_buttons(self) -> Content:
        chosen = "+" if self._guess.coefficient > 0 else "−"
        return [
            button(
                sign,
                "sign",
                "step",
                value=sign,
                aria_label=f"{name} sign",
                aria_pressed=str(sign == chosen).lower(),
            )
            for sign, name in (("+", "Plus"), ("−", "Minus"))
            if self._goal.army.signed
        ]


class Predict(PredictBench):
    """A lesson step: say what `army` becomes, then watch it march.

    With `signs`, the sign has to be right too. `army` may be a fault on the way, such as `X@b2`.
    `ask` may also be "in" (`army` has arrived: what set out?), "readouts" (which are flipped?),
    "detectors", or "syndrome" against `stabilizers`.

    >>> Predict("What arrives?", Board(wires=1, columns=1).place("H a0"), army="X")
    <Predict>
    """

    def __init__(
        self,
        prompt: str,
        board: Board,
        *,
        army: str,
        ask: Ask = "out",
        signs: bool = False,
        stabilizers: Sequence[str] = (),
        hints: Sequence[str] = (),
        explanation: str = "",
    ) -> None:
        circuit = drawable(board)
        if ask not in get_args(Ask):
            raise QwarsError(
                f"There is no question {quoted(ask)}. {suggestion(ask, get_args(Ask))}"
            )
        if bool(stabilizers) != (ask == "syndrome") or (signs and ask not in ("in", "out")):
            raise QwarsError('stabilizers go with ask="syndrome", and signs with "out" or "in".')
        checks = tuple(read_pauli(check, board.wires).pauli for check in stabilizers)
        goal = make_prediction(circuit, army, ask, signs=signs, stabilizers=checks)
        exercise = Exercise(
            circuit, goal, prompt=prompt, hints=tuple(hints), explanation=explanation
        )
        for flaw in check_exercise(exercise, Budget()).flaws:
            raise QwarsError(flaw.cause)
        super().__init__(exercise, Setting("Predict", prompt))
