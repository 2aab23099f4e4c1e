"""Committing to a prediction before the army marches."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from ..board import Board
from ..drawing.exercise_scenes import prediction_scene
from ..drawing.scene import Scene
from ..engine.errors import QwarsError
from ..engine.pauli import Term, read_pauli
from ..exercises.checking import check_exercise
from ..exercises.exercise import Exercise
from ..exercises.prediction import Prediction
from ..search.budget import Budget
from .army_entry import army_buttons, cycled
from .exercise_table import ExerciseTable, Setting
from .free_board import drawable
from .markup import Content, button, tag, text_entry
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
        self._bits = "0" * len(self._goal.stabilizers)
        self._committed = False
        self._halt(0)

    def _scene(self) -> Scene:
        return prediction_scene(self._goal, self._circuit, self._guess)

    @property
    def _mistake(self) -> str | None:
        army = "-" * (self._guess.coefficient < 0) + self._guess.pauli
        return self._goal.mistake(self._circuit, self._bits or army)

    @property
    def _seen(self) -> bool:
        return self._committed and self._crossed >= self._scene().length

    @property
    def _solved(self) -> bool:
        return self._seen and not self._mistake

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
        self._halt(0)
        self._refresh()

    def _read(self, text: str) -> Term | str:
        if self._goal.stabilizers:
            return self._goal.read_syndrome(text)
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

    def _verdict(self) -> Markup:
        goal = self._goal
        if not self._committed:
            how = {
                "out": "Click each place under “You say” until it shows your answer.",
                "in": "Click each place in the camp on the left until it shows your answer.",
                "syndrome": "Set each check that fires to 1.",
            }
            return self._status(how[goal.ask] + " Then choose its sign." * goal.army.signed)
        if not self._seen:
            return self._status(self._march_words() or "The army sets out.")
        if mistake := self._mistake:
            return self._status(f"Not quite. {mistake}", "bad")
        syndrome = f" The syndrome is {self._bits}." * bool(self._bits)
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
            text_entry("Answer", "answer", "or type it", "Enter"),
            self._switches("symbols"),
        ]
        main = [self._stage(places), self._controls(enabled=self._committed)]
        return self._table(main, side, self._setting.style)

    def _check_buttons(self) -> Content:
        checks = [
            button(
                [tag("span", check), tag("b", bit)],
                "toggle",
                "check",
                value=index,
                aria_label=f"Check {check} fires",
                aria_pressed=str(bit == "1").lower(),
            )
            for index, (check, bit) in enumerate(
                zip(self._goal.stabilizers, self._bits, strict=True)
            )
        ]
        return (
            tag("section.menu", tag("h3", "Checks"), tag("div.tiles", checks)) if checks else None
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

    With `signs`, the sign has to be right too. With `stabilizers`, the student gives the syndrome
    of the army that arrives. With `backward`, `army` is the one that arrives, and the student
    says what set out.

    >>> Predict("What arrives?", Board(wires=1, columns=1).place("H a0"), army="X")
    <Predict>
    """

    def __init__(
        self,
        prompt: str,
        board: Board,
        *,
        army: str,
        signs: bool = False,
        stabilizers: Sequence[str] = (),
        backward: bool = False,
        hints: Sequence[str] = (),
        explanation: str = "",
    ) -> None:
        circuit = drawable(board)
        if stabilizers and (signs or backward):
            raise QwarsError("A syndrome has no sign, and is asked of an army that goes forward.")
        goal = Prediction(
            replace(board._read(army), signed=signs),
            "in" if backward else "syndrome" if stabilizers else "out",
            tuple(read_pauli(check, board.wires).pauli for check in stabilizers),
        )
        exercise = Exercise(
            circuit, goal, prompt=prompt, hints=tuple(hints), explanation=explanation
        )
        for flaw in check_exercise(exercise, Budget()).flaws:
            raise QwarsError(flaw.cause)
        super().__init__(exercise, Setting("Predict"))
