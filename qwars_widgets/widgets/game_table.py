"""A game on a board, with the marches that its moves set off."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from markupsafe import Markup

from ..drawing import march
from ..drawing.scene import Scene
from ..engine.propagation import Trail
from ..game.hand import Hand
from ..game.moves import PASS
from ..game.rules import Pair, Side
from ..game.scoring import Crossing
from ..game.state import Game
from ..markup.tags import tag
from . import game_words
from .history import History
from .panel import Event
from .table import Options
from .workbench import Workbench


def history_of(game: Game) -> History[Game]:
    """Every position of a game in which a player had a choice, so that each move can be undone."""
    history = History(Game.start(game.setup).after_forced_passes())
    for _, move in game.record:
        if move != PASS:
            history.add(history.now.play(move).after_forced_passes())
    return history


def crossing_scene(game: Game, crossing: Crossing, crossed: int = 0) -> Scene:
    """The game with its armies on that crossing. A used-up gate shows until they reach it."""
    circuit = crossing.circuit_at(crossed)
    ledger = any(gate.splits for gate in game.setup.gates)
    last = next((move.placed for _, move in game.record[-1:]), None)
    in_place = last in circuit.gates and not any(turn == game.turn for turn, _ in game.insertions)
    return Scene(
        circuit, crossing.trails, game=True, last=last if in_place else None, ledger=ledger
    )


class GameTable(Workbench[Game]):
    """Forced passes play themselves, and every crossing that scores is shown."""

    def __init__(self, game: Game, options: Options | None = None) -> None:
        super().__init__(history_of(game), options)
        # A crossing that has scored and is being shown, though play has moved on.
        self._interlude: Crossing | None = None
        self._halt(self._scene().length if self._game.over else self._rest)

    @property
    def _game(self) -> Game:
        return self._history.now

    @property
    def _previous(self) -> Game:
        return self._history.past[-2] if self._history.can_undo else self._game

    @property
    def _rest(self) -> int:
        return 0 if self._game.over else _marched(self._game)

    def _scene_of(self, game: Game) -> Scene:
        return crossing_scene(game, self._visible(game).forecast(), self._rest)

    def _visible(self, game: Game) -> Game:
        """The game as the mover sees it. Every march that is drawn comes from this."""
        return game

    def _scene(self) -> Scene:
        game, scene = self._game, super()._scene()
        if self._interlude or self._crossed != self._rest:
            scene = crossing_scene(
                game, self._interlude or self._visible(game).forecast(), self._crossed
            )
        return replace(
            scene, flipped=self._options.flip and game.mover is Side.RIGHT and not game.over
        )

    def _after(self, move: str) -> Game:
        return self._game.play(move).after_forced_passes()

    def _own_moves(self) -> list[str]:
        """The move that began each step of the history, without any replies to it."""
        steps = pairwise(self._history.past)
        return [str(after.record[len(before.record)][1]) for before, after in steps]

    def _replay(self, first: Game, moves: Iterable[str]) -> None:
        super()._replay(first, moves)
        self._halt(self._scene().length if self._game.over else self._rest)

    def _check(self, move: str) -> None:
        self._game.built(self._game.read(move))

    def _hand(self) -> Hand:
        game = self._game
        return Hand() if game.over or game.choosing else game.hands[game.mover]

    def _preview(self, move: str) -> tuple[Trail, ...]:
        return self._game.built(self._game.read(move)).forecast().trails

    def _halt(self, crossed: int) -> None:
        super()._halt(crossed)
        self._interlude = None

    def _changed(self, *, played: bool) -> None:
        game, before = self._game, self._previous
        if game.over or (played and len(game.scorings) > len(before.scorings)):
            self._halt(_marched(before) if played else 0)
            self._interlude = None if game.over else game.scorings[-1].crossing
            self._march_to(self._scene().length)
        elif played and self._rest > _marched(before):
            self._halt(_marched(before))
            self._march_to(self._rest)
        elif played:
            self._show_growth()
        else:
            self._refresh()

    def _end_march(self) -> None:
        if self._interlude:
            self._halt(self._rest)
            self._show_growth()
        else:
            super()._end_march()

    def _show_growth(self) -> None:
        column = game_words.grown_column(self._previous, self._game)
        if column is None or not self._can_animate:
            self._refresh()
        else:
            scene = replace(self._shown_scene(), cursor=None)
            self._animate(scene, *march.sprout(scene, column), self._end_march)

    def _do_back(self, event: Event) -> None:
        if self._interlude:
            self._end_march()
        else:
            super()._do_back(event)

    def _do_drop(self, event: Event) -> None:
        if self._interlude:
            # A click skips ahead. It places a gate too, if the board on show was the one in play.
            same_board = self._interlude.circuit == self._game.circuit
            self._end_march()
            if not same_board:
                return
        if not self._game.over:
            super()._do_drop(event)

    @property
    def _decided(self) -> bool:
        """Whether the game is over and its last march has been seen."""
        return self._game.over and not self._animating

    @property
    def _scorings_seen(self) -> int:
        game = self._game
        return len(game.scorings) - bool(self._interlude or (game.over and self._animating))

    @property
    def _announced(self) -> Game:
        """What follows a crossing is not announced until it has been seen."""
        return self._previous if self._interlude else self._game

    def _players(self, names: Pair[str], resigned_to: Side | None = None) -> Markup:
        seen = replace(self._game, scorings=self._game.scorings[: self._scorings_seen])
        cards = [
            game_words.player_card(
                replace(self._game, armies=self._announced.armies),
                side,
                names[side],
                settled=self._decided,
                score=seen.points[side] if seen.scorings else None,
                resigned_to=resigned_to,
            )
            for side in Side
        ]
        return tag("div.players", cards[::-1] if self._scene().flipped else cards)

    def _news(self) -> str:
        return game_words.news(self._previous, self._game)

    def _turn_status(self) -> Markup:
        game = self._game
        stepped = not self._animating and not self._anchor and self._crossed != self._rest
        marched = self._march_words() if stepped else ""
        if game.over and self._animating:
            return self._status("Play is over. The armies march…")
        if game.over:
            return self._status(f"{game_words.result_words(game)} {marched}".strip(), "good")
        told = "" if stepped or self._anchor else self._news()
        if self._interlude:
            return self._status("The armies cross for points… Click the board to skip.")
        advice = f"A trial march: {marched}" if marched else self._placing_words()
        turn = f"{game.mover} to {'choose' if game.choosing else 'move'}."
        return self._status(f"{told} {turn} {advice}".strip(), game.mover.key)

    def _record(self) -> Markup:
        return self._log(game_words.record_entries(self._game))


def _marched(game: Game) -> int:
    return game.march.crossed if game.march else 0
