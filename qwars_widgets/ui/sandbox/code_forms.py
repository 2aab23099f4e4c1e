"""Forms that make a code, add noise and exchange layers. Each writes a line for the Move box."""

from markupsafe import Markup

from ...activities.investigation import Investigation
from ...formats.edits import edit
from ...markup.tags import Content, tag
from ..core.controls import field, fold, select, stacked_form
from ..core.screen import Actions, Event
from .exchange import Exchange
from .fault_board import FaultBoard

_KINDS = {"surface": "Surface", "repetition": "Repetition"}


def _form(action: str, submit: str, *boxes: Content) -> Markup:
    return stacked_form(action, submit, tag("div.boxes", boxes), action)


class CodeForms:
    def __init__(self, work: Investigation, board: FaultBoard, exchange: Exchange) -> None:
        self._work, self._play, self._exchange = work, board.placer.play, exchange

    def actions(self) -> Actions:
        return {
            "make_code": self._make,
            "noise": lambda event: self._play(f"noise {event['chance']}"),
            "exchange": self._exchange_layers,
        }

    def _make(self, event: Event) -> None:
        kind, distance, rounds = event["kind"], event["distance"].strip(), event["rounds"].strip()
        line = f"{kind} code {distance}" + (f" rounds {rounds}" if rounds else "")
        self._exchange.open(f"a {kind} code of distance {distance}", edit(self._work.study, line))

    def _exchange_layers(self, event: Event) -> None:
        where = f" in round {event['round']}" if event["round"].strip() else ""
        self._play(f"exchange layers {event['first']} {event['second']}{where}")

    def code_fold(self) -> Markup:
        form = _form(
            "make_code",
            "Make the code",
            select("Code", "kind", _KINDS),
            field("Distance", "distance", "3"),
            field("Rounds", "rounds", "", "as many"),
        )
        placed = self._work.study.circuit.notes.coordinates
        hint = "The circuit on the board has no qubit coordinates, so it has no lattice."
        return fold("Make a code", form, None if placed else tag("small", hint), opened=True)

    def change_fold(self) -> Markup:
        noise = _form("noise", "Add noise", field("Probability", "chance", "0.001"))
        exchange = _form(
            "exchange",
            "Exchange the layers",
            field("Layer", "first", "3"),
            field("With layer", "second", "4"),
            field("In round", "round", "", "all"),
        )
        return fold("Noise and layers", noise, exchange, opened=True)
