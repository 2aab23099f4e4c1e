"""Choices before play: an army in secret, and gates from a pool."""

from dataclasses import replace

from markupsafe import Markup

from ..game.rules import Side, with_side
from ..game.scoring import army_points
from ..game.state import Game
from ..game.variants.chosen_armies import is_secret
from ..game.variants.chosen_gates import pool_left
from ..markup.tags import button, tag
from .army_entry import army_picker, cycled
from .game_table import GameTable
from .panel import Event
from .workbench import gate_tile


class ChoosingTable(GameTable):
    """Both players share a screen, so a chosen army leaves it before the other player looks."""

    _recruits = ""
    _shared_screen = True

    @property
    def _army(self) -> str:
        return self._recruits or "I" * self._game.circuit.wires

    def _visible(self, game: Game) -> Game:
        if not is_secret(game):
            return super()._visible(game)
        return replace(game, armies=with_side(("", ""), game.mover, self._army))

    def _settle(self, *, played: bool) -> None:
        self._recruits, self._drawn = "", None
        super()._settle(played=played)

    def _do_cycle(self, event: Event) -> None:
        self._recruits, self._drawn = cycled(self._army, int(event["value"])), None
        self._halt(0)
        self._refresh()

    def _do_enlist(self, _event: Event) -> None:
        self._play(f"army {self._army}")

    def _do_take(self, event: Event) -> None:
        self._play(f"take {event['value']}")

    def _placing_words(self) -> str:
        game = self._game
        if is_secret(game):
            warning = f"{game.mover.other}, look away! " * self._shared_screen
            return f"{warning}Click the cards to raise an army. A Y costs 2."
        return "Draft a gate from the pool." if game.choosing else super()._placing_words()

    def _example(self) -> str:
        choosing = self._game.choosing
        return (
            str(next(choosing[0].choices(self._game, choosing[1])))
            if choosing
            else super()._example()
        )

    def _choices(self) -> Markup:
        """What the mover has to choose from: soldiers, the pool, or the gates in hand."""
        game = self._game
        if is_secret(game):
            budget, spent = game.setup.rules.army_budget, army_points(self._army)
            done = button("Hide my army", "enlist", "primary", disabled=spent != budget)
            footer = tag(
                "div.row",
                done,
                tag("b", f"{spent} of {budget} spent" + ": too many" * (spent > budget)),
            )
            body = tag("div.stack", army_picker(self._army, game.mover), footer)
            return tag("section.menu", tag("h3", f"{game.mover}’s army"), body)
        if game.choosing:
            tiles = (
                gate_tile(gate, n, "take", self._options.symbols)
                for gate, n in pool_left(game).counts
            )
            hands = (tag("p.help", tag("b", f"{side}: "), str(game.hands[side])) for side in Side)
            return tag("section.menu", tag("h3", "The pool"), tag("div.tiles", tiles), hands)
        return self._menu(f"{game.mover}’s gates")
