"""TiqTaqToe with bases, for two at one screen or against the computer."""

from collections.abc import Sequence
from concurrent.futures import Future
from functools import reduce
from random import Random
from secrets import token_hex

from markupsafe import Markup

from ..drawing.noughts import EXTENT, noughts
from ..engine.errors import IllegalMoveError, QwarsError, listed, quoted
from ..markup.tags import Content, button, fold, tag, text_entry
from ..side_games.dice import VACANT, skewed, square_odds
from ..side_games.tiqtaqtoe import BASES, LAST_STAGE, TiqGame, TiqMove, TiqPosition
from ..side_games.tiqtaqtoe_search import best_move
from .canvas import Painter
from .panel import Event, slot
from .side_game import SideGame
from .thinking import in_background

_STAGES = {1: "Superposition", 2: "Entangling", 3: "Spinning and bases", 4: "Cancelling"}
_OPPONENTS = {"": "A friend", "O": "The computer, as O", "X": "The computer, as X"}
_RULES = (
    "Classical puts your piece on one open square, and superposition spreads it over two.",
    "The other moves take an open square and a target: a square with one die, your opponent’s. "
    "On one half of a superposition, each is a “half-” move.",
    "Entangling leaves one X and one O on the two squares, in either basis. Spinning leaves |+⟩ "
    "on one and |−⟩ on the other. Cancelling leaves a single piece on your square, which the "
    "skew basis makes yours.",
    "Once no square is open, chance settles which are occupied. The last mover then picks a "
    "basis. In the skew one, |+⟩ gives X and |−⟩ gives O.",
    "The symbols found are marks for good, and vacant squares reopen. More lines of three wins.",
)
_CAVEAT = (
    "Half-cancelling is a game rule, not a unitary operation. This is level 4 of a published "
    "dice game; "
    "the moves of its lower levels, and our stages, are our reconstruction."
)


def _half(move: TiqMove, position: TiqPosition) -> str:
    """The prefix of a reply to one half of a superposition."""
    halves = {s for group in position.groups if len(group.halves) > 1 for s, _ in group.halves}
    return "half-" * any(square in halves for square in move.squares[:1])


class TiqTaqToe(SideGame):
    """A lesson step: TiqTaqToe from the start, or from nine `marks` and some `moves`.

    `computer` is "X", "O" or "", and `stage` brings the moves in from 1 to 4.

    >>> TiqTaqToe("Win as O.", marks="XXO X.O OX.", mover="O", computer="X")
    <TiqTaqToe>
    """

    _title = "TiqTaqToe with bases"
    _pitch = (
        "Noughts and crosses, where a piece can be in two places and a basis decides whose it is."
    )

    def __init__(
        self,
        prompt: str = "",
        *,
        marks: str = "... ... ...",
        mover: str = "X",
        moves: Sequence[str] = (),
        computer: str = "",
        stage: int = LAST_STAGE,
    ) -> None:
        board = "".join(marks.upper().split()).replace(".", VACANT)
        if len(board) != 9 or board.strip("XO" + VACANT) or mover not in ("X", "O"):
            raise QwarsError('marks is nine of X, O and ".", and mover is "X" or "O".')
        super().__init__()
        self._name, self._painter = prompt or None, Painter()
        self._start, self._given = TiqPosition(board, mover), list(moves)
        self._thought: tuple[TiqGame, Future[TiqMove]] | None = None
        self._restore([token_hex(4), str(stage), computer])
        self._refresh()

    def _content(self) -> object:
        return [self._start.marks, self._start.mover, self._given]

    def _answer(self) -> list[str]:
        """The seed, the stage, the computer's symbol, and then the moves."""
        game = self._game
        return [
            game.seed,
            str(game.now.stage),
            self._computer,
            *map(str, game.moves[len(self._given) :]),
        ]

    def _restore(self, answer: list[str]) -> None:
        seed, stage, computer, *moves = answer
        if stage not in map(str, _STAGES):
            raise QwarsError(f"The stage runs from 1 to {LAST_STAGE}, not {quoted(stage)}.")
        if computer not in _OPPONENTS:
            raise QwarsError(f"The computer plays X or O, not {quoted(computer)}.")
        start = TiqGame(seed, (self._start._replace(stage=int(stage)),))
        self._game = reduce(TiqGame.play, [*self._given, *moves], start)
        self._computer, self._picked = computer, list[int]()

    @property
    def _done(self) -> bool:
        return self._game.now.result is not None

    @property
    def _computers_turn(self) -> bool:
        return self._game.now.mover == self._computer and not self._done

    def _refresh(self) -> None:
        game = self._game
        if self._painter.pixels:
            self._painter.paint(EXTENT, noughts(game.now, self._picked))
            if self._computers_turn and not (self._thought and self._thought[0] is game):
                random = Random(f"{game.seed} computer {len(game.moves)}")
                self._thought = game, in_background(self, lambda: best_move(game.now, random))
        super()._refresh()

    def _take(self, game: TiqGame) -> None:
        self._game, self._picked = game, []
        self._refresh()

    def _do_shown(self, event: Event) -> None:
        self._painter.reset(max(1, int(event["pixels"])))
        self._refresh()

    def _do_nudged(self, _event: Event) -> None:
        if self._thought and self._thought[0] is self._game and self._thought[1].done():
            self._take(self._game.play(self._thought[1].result()))

    def _check_turn(self) -> None:
        if self._computers_turn:
            raise IllegalMoveError("The computer is still thinking.")

    def _do_square(self, event: Event) -> None:
        self._check_turn()
        square, now = int(event["value"]), self._game.now
        usable = {s for move in now.moves() for s in move.squares}
        if square not in usable:
            now.check(TiqMove("classical", (square,)))
        others = [picked for picked in self._picked if picked != square]
        self._picked = others if square in self._picked else [*others[-1:], square]
        self._refresh()

    def _do_move(self, event: Event) -> None:
        self._check_turn()
        self._take(self._game.play(event["text" if "text" in event else "value"]))

    def _undone(self) -> TiqGame | None:
        """The game at the student's last turn, if no observation has come since."""
        game = self._game
        while game.can_undo and len(game.moves) > len(self._given):
            if (game := game.undo()).now.mover != self._computer:
                return game
        return None

    def _do_undo(self, _event: Event) -> None:
        self._take(self._undone() or self._game)

    def _do_new(self, event: Event) -> None:
        stage, _, computer = event["value"].partition(" ")
        self._restore([token_hex(4), stage, computer])
        self._refresh()

    def _label(self, move: TiqMove, position: TiqPosition) -> str:
        if move.kind in BASES:
            return f"{move.kind.title()} basis"
        name = {"entangle": "entangling", "spin": "spinning", "cancel": "cancelling"}.get(
            move.kind, move.kind
        )
        name = _half(move, position) + name
        minus = f", |−⟩ on {move.squares[not move.minus_on_target]}" if move.kind == "spin" else ""
        return name.capitalize() + minus + " (game rule)" * (name == "half-cancelling")

    def _offered(self) -> list[TiqMove]:
        moves = [] if self._computers_turn else self._game.now.moves()
        return [
            m
            for m in moves
            if m.kind in BASES or (self._picked and set(m.squares) == set(self._picked))
        ]

    def _words(self) -> tuple[str, str]:
        game, now = self._game, self._game.now
        tone = "left" if now.mover == "X" else "right"
        news = (
            f"The {game.moves[-1].kind} basis has left its marks. "
            if game.moves and game.moves[-1].kind in BASES
            else ""
        )
        if (result := now.result) is not None:
            return news + {1: "X wins.", 0: "O wins.", 0.5: "It is a draw."}[result], "good"
        if now.found:
            vacant = f"Vacant: {listed(now.open)}." if now.open else "No square is vacant."
            return f"Observed. {vacant} {now.mover} picks the basis.", tone
        if self._computers_turn:
            return f"{news}{now.mover} to move. The computer is thinking…", tone
        advice = (
            "Choose a move."
            if self._offered()
            else "Pick an open square too."
            if self._picked
            else "Pick one square, or two."
        )
        return f"{news}{now.mover} to move. {advice}", tone

    def _square(self, square: int) -> Markup:
        now = self._game.now
        words = "open" if now.marks[square] == VACANT else f"marked {now.marks[square]}"
        for state in now.states:
            if square in state.squares:
                odds = (square_odds(seen, square) for seen in (state, skewed(state)))
                words = "; ".join(
                    f"{b} X {o.get('X', 0):.0%}, O {o.get('O', 0):.0%}"
                    for b, o in zip(BASES, odds, strict=True)
                )
        label = f"Square {square}: {words}"
        return tag(
            "button",
            type="button",
            data_do="square",
            value=square,
            aria_label=label,
            title=label,
            aria_pressed=str(square in self._picked).lower(),
        )

    def _settings(self) -> Content:
        stage, computer = self._game.now.stage, self._computer
        stages = (
            button(
                f"{n}. {name}",
                "new",
                "chip",
                value=f"{n} {computer}",
                aria_pressed=str(n == stage).lower(),
            )
            for n, name in _STAGES.items()
        )
        seats = (
            button(
                name,
                "new",
                "chip",
                value=f"{stage} {who}",
                aria_pressed=str(who == computer).lower(),
            )
            for who, name in _OPPONENTS.items()
        )
        return fold(
            "New game: opponent and stage",
            tag("div.row", seats),
            tag("small", "New to it? Each stage adds its moves to those before."),
            tag("div.row", stages),
            opened=True,
        )

    def _body(self) -> Content:
        game = self._game
        stage = tag(
            "div.stage", slot(self._painter.canvas), tag("div.squares", map(self._square, range(9)))
        )
        offered = (
            button(self._label(move, game.now), "move", "primary", value=move)
            for move in self._offered()
        )
        entries = (
            tag(
                f"li.{'left' if before.mover == 'X' else 'right'}",
                f"{before.mover}: {_half(move, before)}{move}",
            )
            for before, move in zip(game.positions, game.moves, strict=False)
        )
        actions = tag(
            "div.row",
            button("Undo", "undo", disabled=not self._undone()),
            button(
                "Play again" if self._done else "Start again",
                "new",
                value=f"{game.now.stage} {self._computer}",
            ),
        )
        side = [
            self._status(*self._words()),
            tag("div.row.offered", offered),
            text_entry("Move", "move", "4 8, or spin 4 8", "Enter"),
            actions,
            tag("div.log", tag("ol", entries), role="log", aria_label="Record of play", tabindex=0),
            None if self._name else self._settings(),
            fold("How to play", tag("ul", (tag("li", rule) for rule in _RULES))),
            tag(
                "small", "Bars give each square’s odds in %. Grey is the chance that it is vacant."
            ),
            tag("small", _CAVEAT),
        ]
        return tag("div.noughts", tag("div.scroller", stage), tag("div.stack", side))

    def close(self) -> None:
        if painter := getattr(self, "_painter", None):
            painter.close()
        super().close()
