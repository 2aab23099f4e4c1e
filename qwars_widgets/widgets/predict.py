"""Committing to a prediction before the army marches."""

from dataclasses import replace

from markupsafe import Markup

from ..board import Board
from ..drawing.scene import Aside, Scene
from ..engine.errors import QwarsError
from ..engine.pauli import PauliSum, Term, read_pauli
from ..engine.propagation import trace
from ..exercises.prediction import first_mistake
from .army_entry import army_buttons, cycled
from .free_board import drawable
from .markup import Content, button, lesson_step, tag, text_entry
from .panel import Event
from .table import Table


class Predict(Table):
    """A lesson step: say what `army` becomes, then watch it march.

    With `signs`, the sign has to be right too. Nothing of the answer is sent to the page before
    the prediction is in.

    >>> Predict("What arrives?", Board(wires=1, columns=1).place("H a0"), army="X")
    <Predict>
    """

    def __init__(
        self, prompt: str, board: Board, *, army: str, signs: bool = False, explanation: str = ""
    ) -> None:
        circuit = drawable(board)
        trail = trace(circuit, replace(board._read(army), signed=signs))
        if trail.stopped or trail.end.pauli is None or (signs and not trail.end.signed):
            raise QwarsError(
                "A prediction needs one Pauli string to arrive, and a measured one has no sign."
            )
        super().__init__()
        self._prompt, self._explanation, self._signs = prompt, explanation, signs
        self._circuit, self._trail = circuit, trail
        self._guess = Term(1.0, "I" * board.wires)
        self._committed = False
        self._refresh()

    def _scene(self) -> Scene:
        sign = ("+" if self._guess.coefficient > 0 else "−") * self._signs
        return Scene(self._circuit, (self._trail,), aside=Aside("You say", self._guess.pauli, sign))

    def _mistake(self) -> str | None:
        return first_mistake(
            self._circuit, self._trail.start, PauliSum((self._guess,), signed=self._signs)
        )

    def _march_to(self, destination: int) -> None:
        if not self._committed:
            raise QwarsError("Make your prediction first.")
        super()._march_to(destination)

    def _revise(self, guess: Term) -> None:
        self._guess, self._committed = guess, False
        self._halt(0)
        self._refresh()

    def _do_cycle(self, event: Event) -> None:
        self._revise(self._guess._replace(pauli=cycled(self._guess.pauli, int(event["value"]))))

    def _do_sign(self, event: Event) -> None:
        self._revise(self._guess._replace(coefficient=-1.0 if event["value"] == "−" else 1.0))

    def _do_answer(self, event: Event) -> None:
        self._revise(read_pauli(event["text"], self._circuit.wires))
        self._do_commit(event)

    def _do_commit(self, event: Event) -> None:
        self._committed = True
        self._do_evolve(event)

    def _render(self) -> Markup:
        scene = self._scene()
        revealed = self._committed and self._crossed >= scene.length
        mistake = self._mistake() if revealed else None
        if not self._committed:
            status = self._status(
                "Click each place under “You say” until it shows your answer."
                + " Then choose its sign." * self._signs
            )
        elif not revealed:
            status = self._status(self._march_words() or "The army sets out.")
        elif mistake:
            status = self._status(f"Not quite. {mistake}", "bad")
        else:
            status = self._status(f"Right! {self._march_words()}", "good")
        places = army_buttons(scene.layout, scene.layout.aside_x, self._guess.pauli)
        side = [
            status,
            tag(
                "div.notes",
                tag("p.note", self._explanation) if revealed and self._explanation else None,
                tag(
                    "div.row",
                    self._sign_buttons(),
                    button("Check my prediction", "commit", "primary", disabled=self._committed),
                ),
                aria_live="polite",
            ),
            text_entry("Answer", "answer", "or type it", "Enter"),
            self._switches("symbols"),
        ]
        table = self._table(
            [self._stage(places), self._controls(enabled=self._committed)], side, "inline"
        )
        return lesson_step("Predict", self._prompt, table, done=revealed and not mistake)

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
            if self._signs
        ]
