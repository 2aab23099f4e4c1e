"""The app's views that are only words, pictures and links."""

import json
from dataclasses import replace
from random import Random
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from ..drawing.icons import gate_icon, soldier_icon
from ..drawing.scene import Scene
from ..drawing.svg import scene_svg
from ..engine.circuit import Circuit
from ..engine.gates import GATES
from ..engine.notation import read_placement
from ..engine.pauli import single
from ..engine.propagation import trace
from ..game.presets import PRESETS
from ..game.rules import Side
from ..game.setup import Setup
from ..game.state import Game
from ..markup.tags import address, art, button, card, heading, tag, upload
from ..search.levels import LEVELS
from .game_table import crossing_scene
from .opponent import Computer


def diagram(
    columns: int, gates: str, left: str, right: str = "", *, forecast: bool = True
) -> Markup:
    circuit = Circuit(len(left), columns).place(
        *map(read_placement, filter(None, gates.split(",")))
    )
    if right:
        trails = Game.start(Setup(circuit, (left, right))).forecast().trails
        return art(scene_svg(Scene(circuit, trails, game=True, forecast=forecast)))
    army = replace(single(left), signed=False)
    return art(scene_svg(Scene(circuit, (trace(circuit, army),), forecast=forecast, bare_m=True)))


def lesson_link(name: str) -> dict[str, object]:
    """Under Voila a lesson is a page of its own. JupyterLab follows the command instead."""
    return {
        "href": f"lessons/{quote(name)}",
        "data_commandlinker_command": "docmanager:open",
        "data_commandlinker_args": json.dumps({"path": f"notebooks/lessons/{name}.ipynb"}),
    }


def home(can_continue: bool) -> Markup:
    pitch = tag(
        "div.stack",
        tag("h1", "Errors are soldiers. The circuit is the battlefield."),
        tag(
            "p.lead",
            "Build a quantum circuit against a rival, one gate at a time. Then send your army of "
            "X and Z errors across it. Whoever knows how errors spread will win.",
        ),
        tag(
            "div.row",
            tag("a.button.primary.large", "Learn to play", **lesson_link("first-game")),
            tag("a.button.large", "Play the computer", href=address(view="new", level="1")),
            tag(
                "a.button.large",
                "Start a game for two",
                href=address(view="play", preset="standard"),
            ),
            tag("a.button.large", "Continue your game", href=address(view="play"))
            if can_continue
            else None,
        ),
        tag(
            "div.row",
            tag("span", "Have a code?"),
            tag("a.button", "Join a class", href=address(view="class")),
            tag("a.button", "Join a game", href=address(view="room")),
        ),
    )
    picture = diagram(4, "CX a0 a1,H b2,M c1,H c0,CX d2 d1", "XIZ", "IXX")
    cards = [
        card(
            address(view="rules"),
            art(soldier_icon(Side.LEFT, "Y")),
            "The rules in pictures",
            "Soldiers, gates and scoring, in two minutes.",
        ),
        card(
            address(view="lessons"),
            art(gate_icon(GATES["H"])),
            "The physics behind it",
            "Predict, watch, build, and check it in Qiskit.",
        ),
        card(
            address(view="puzzles"),
            art(gate_icon(GATES["CX"])),
            "Practise alone",
            "Patterns, predictions and mates, from one H up.",
        ),
    ]
    return tag(
        "div.page",
        tag("section.hero", pitch, tag("div.diagram", picture)),
        tag("div.cards.icons", cards),
    )


def teach() -> Markup:
    cards = [
        card(
            address(view="class", role="teacher"),
            art(gate_icon(GATES["CX"])),
            "Open a class",
            "Project a code, assign work, see who is where, and pair everyone off.",
        ),
        card(
            address(view="author"),
            art(gate_icon(GATES["S"])),
            "Write an exercise",
            "Build or import a circuit, set a goal, and have it checked as you go.",
        ),
        card(
            address(view="rules"),
            art(soldier_icon(Side.LEFT, "Y")),
            "Show the rules",
            "Six pictures for the projector.",
        ),
    ]
    words = "To hand out a variant to each student and grade them, see qwars --help."
    return tag("div.page", heading("For teachers", words), tag("div.cards.icons", cards))


_RULES: tuple[tuple[str, str, tuple[Any, ...]], ...] = (
    (
        "Two armies, one circuit",
        "Take turns to place a gate, until the board is full. Then Left marches to the right and "
        "Right to the left, through the same gates. The armies never fight.",
        (3, "H a0,CX b0 b1", "ZX", "XZ"),
    ),
    (
        "Count who arrives",
        "An X or a Z scores 1. A Y is an X and a Z together, and scores 2. More points wins. "
        "Outlined soldiers would arrive; a solid track is an X, and a dotted one a Z.",
        (3, "", "XY", "ZI"),
    ),
    ("H changes soldiers", "X becomes Z, and Z becomes X. A Y stays a Y.", (2, "H a0,H b1", "XZ")),
    (
        "CX copies soldiers",
        "An X is copied from the control ● to the target ⊕. A Z is copied the other way. "
        "In a game, a CX joins neighbouring wires, either way up.",
        (2, "CX a0 a1", "XZ"),
    ),
    (
        "Two of a kind cancel",
        "When a copy lands on a soldier with the same letter, both vanish.",
        (2, "CX a0 a1", "XX"),
    ),
    (
        "M stops everyone",
        "M measures and resets its wire, so no soldier of either army gets past. You have one, "
        "and it may not go in the first or last column.",
        (3, "M b0", "YZ"),
    ),
)


def rules() -> Markup:
    figures = (
        tag(
            "figure.card",
            tag("div.picture", diagram(*board)),
            tag("figcaption", tag("b", f"{n}. {title}"), tag("span", words)),
        )
        for n, (title, words, board) in enumerate(_RULES, 1)
    )
    rows = (
        tag(
            "tr",
            tag("td", art(gate_icon(g, False, False)), art(gate_icon(g, True, False))),
            tag("td", tag("b", g.name), f" {g.summary}.", tag("small", g.rule())),
        )
        for g in GATES.values()
    )
    return tag(
        "div.page",
        heading(
            "How to play", "Get more of your soldiers across the circuit than your rival does."
        ),
        tag("div.cards.wide", figures),
        tag(
            "div.row.centred",
            tag(
                "a.button.primary.large",
                "Start a game",
                href=address(view="play", preset="standard"),
            ),
        ),
        tag(
            "details.rules",
            tag("summary", "Every gate, as terrain and as a symbol"),
            tag(
                "p",
                "The game’s M is MR. "
                "Points, and an M that acts alike on both armies, are game rules. "
                "How gates change X, Y and Z is physics.",
            ),
            tag("table.gates", tag("tbody", rows)),
        ),
    )


def _glimpse(setup: Setup) -> Markup:
    """A game a few random moves in."""
    random, game = Random("".join(setup.armies)), Game.start(setup)
    while game.turn < 5 and all(game.armies):
        moves = game.legal_moves()
        splitting = [move for move in moves if move.placed and move.placed.gate.splits]
        game = game.play(random.choice(splitting or moves))
    crossed = game.march.crossed if game.march else 0
    scene = crossing_scene(game, game.forecast(), crossed)
    return art(scene_svg(replace(scene, crossed=crossed, forecast=scene.ledger, last=None)))


def _opponents(computer: Computer | None) -> Markup:
    def choice(label: str, chosen: Computer | None) -> Markup:
        href = address(view="new", **(chosen.query() if chosen else {}))
        return tag(
            "a.button", label, href=href, aria_current="true" if chosen == computer else None
        )

    side = computer.side if computer else Side.RIGHT
    levels = (choice(f"{n}. {level.name}", Computer(side, n)) for n, level in LEVELS.items())
    rows = [tag("div.row.centred", tag("b", "Against"), choice("A friend", None), levels)]
    if computer:
        seats = (choice(str(s), computer._replace(side=s.other)) for s in Side)
        rows.append(tag("div.row.centred", tag("b", "You lead"), seats))
    return tag("div.stack", rows)


def new_game(computer: Computer | None) -> Markup:
    seats = computer.query() if computer else {}
    cards = [
        card(
            address(view="play", preset=name, **seats),
            _glimpse(preset.recipe.setup(3)),
            preset.title,
            preset.pitch,
        )
        for name, preset in PRESETS.items()
    ]
    every_gate = diagram(4, "S a0,CZ a1 a2,H b0,ID b2,SWAP c0 c1,M c2,T d1", "XYZ")
    cards.append(
        card(
            address(view="custom", **seats),
            every_gate,
            "Custom rules",
            "Any size, any gates and any mix of variants.",
        )
    )
    level = LEVELS[computer.level] if computer else None
    words = (
        f"The computer’s {level.name} {level.manner}."
        if level
        else "For two players at one screen."
    )
    return tag(
        "div.page", heading("New game", words), _opponents(computer), tag("div.cards.small", cards)
    )


def progress_keeping() -> Markup:
    return tag(
        "div.row.centred",
        tag("small", "Your progress belongs to this browser. To take it elsewhere:"),
        button("Export progress", "export"),
        upload("Import progress", "import", ".json"),
    )
