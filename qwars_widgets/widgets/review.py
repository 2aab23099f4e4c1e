"""Going over a game: who was ahead, where it turned, and what was better."""

from dataclasses import replace
from functools import partial
from random import Random

from markupsafe import Markup

from ..drawing.chances import chances_plot
from ..drawing.scene import Cursor, Scene
from ..engine.errors import QwarsError
from ..game.state import Game
from ..markup.tags import Content, address, art, button, tag
from ..search.review import Assessment, judge, turning_points
from . import game_words
from .game_table import crossing_scene, history_of
from .panel import Event
from .table import Options, Table
from .thinking import in_background


class ReviewView(Table):
    """Positions are judged in the background, from the end back, and the plot fills in."""

    def __init__(self, game: Game, options: Options, back: dict[str, str]) -> None:
        positions = [position for position in history_of(game).past if not position.choosing]
        if not game.over:
            raise QwarsError("Only a finished game can be reviewed.")
        super().__init__(options)
        self._positions, self._back, self._index = positions, back, 0
        played = [game.record[len(p.record)][1] if not p.over else None for p in positions]
        latest_first = list(zip(positions, played, strict=True))[::-1]
        searches = [in_background(self, partial(judge, *each, Random(0))) for each in latest_first]
        self._searches = searches[::-1]
        self._refresh()

    def _leave(self) -> None:
        for search in self._searches:
            search.cancel()

    @property
    def _verdicts(self) -> list[Assessment | None]:
        return [s.result() if s.done() and not s.cancelled() else None for s in self._searches]

    @property
    def _rest(self) -> int:
        game = self._positions[self._index]
        return game.march.crossed if game.march and not game.over else 0

    @property
    def _forecasting(self) -> bool:
        return True

    def _scene(self) -> Scene:
        game, verdicts = self._positions[self._index], self._verdicts
        scene, here = crossing_scene(game, game.forecast(), self._crossed), verdicts[self._index]
        if (
            self._index in turning_points(self._positions, verdicts)
            and here
            and here.move
            and here.move.placed
        ):
            return replace(scene, cursor=Cursor(here.move.placed.gate, here.move.placed.cells))
        return scene

    def _do_nudged(self, _event: Event) -> None:
        self._refresh()

    def _do_go_to(self, event: Event) -> None:
        self._index = min(max(int(event["value"]), 0), len(self._positions) - 1)
        self._halt(self._rest)
        self._refresh()

    def _played(self, index: int) -> str:
        side, move = self._positions[index + 1].record[len(self._positions[index].record)]
        return f"{side} played {move}"

    def _number(self, index: int) -> int:
        return len(self._positions[index].record) + 1

    def _comment(self, verdicts: list[Assessment | None], turns: list[int]) -> tuple[str, Content]:
        index = self._index
        game, here = self._positions[index], verdicts[index]
        if game.over:
            return game_words.result_words(game), None
        standing = game_words.verdict(here) if here else "Still searching…"
        words = f"Before move {self._number(index)}. {standing}"
        after, notes = verdicts[index + 1], [f"{self._played(index)} here. "]
        if here and here.move and after and index in turns:
            better = game_words.effect(game, here.move, ("Left’s army", "Right’s"))
            notes += [
                f"That changed things. {game_words.verdict(after)} " * (here.regret is None),
                tag("b", f"{'Probably better' if here.proven is None else 'Better'} (in green): "),
                better,
            ]
        return words, tag("p.note", notes)

    def _render(self) -> Markup:
        verdicts, last = self._verdicts, len(self._positions) - 1
        turns = turning_points(self._positions, verdicts)
        words, note = self._comment(verdicts, turns)
        points = [(v.chances, v.proven is not None) if v else None for v in verdicts]
        waiting = verdicts.count(None)
        jumps = [button(f"{self._number(i)}. {self._played(i)}", "go_to", value=i) for i in turns]
        game = self._positions[self._index]
        side = [
            game_words.outlook_chips(game, len(game.scorings)),
            self._status(words),
            tag(
                "div.menu.stack",
                tag("div.plot", art(chances_plot(points, self._index, turns))),
                tag(
                    "p.help",
                    "● proven  ○ estimated  ◆ turning point"
                    + f" · {waiting} to go" * bool(waiting),
                ),
                tag(
                    "div.row",
                    button("Earlier", "go_to", value=self._index - 1, disabled=not self._index),
                    button(
                        "Later",
                        "go_to",
                        "primary",
                        value=self._index + 1,
                        disabled=self._index == last,
                    ),
                ),
            ),
            tag("div.notes", note, aria_live="polite"),
            tag(
                "section.stack",
                tag("b", "Turning points"),
                "Still searching…" if waiting else jumps or "None was found.",
            ),
            tag("div.row", tag("a.button", "Back to the game", href=address(**self._back))),
        ]
        return self._table([self._stage(), self._controls()], side)
