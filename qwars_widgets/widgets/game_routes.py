"""What each address under More games opens."""

from importlib import import_module

from markupsafe import Markup

from ..drawing.coins import coin_svg
from ..drawing.noughts import EXTENT, noughts
from ..drawing.svg import svg
from ..engine.errors import QwarsError, quoted, suggestion
from ..side_games.penny import states
from ..side_games.tiqtaqtoe import Game
from .markup import address, art, card, heading, tag
from .pages import lesson_link
from .side_game import SideGame
from .visit import Opened, Query, Visit

# Each game's module, class and lesson.
_GAMES = {
    "penny": ("penny_flip", "PennyFlip", "penny-flip"),
    "ewl": ("ewl_game", "EwlGame", "entangled-games"),
    "tiqtaqtoe": ("tiqtaqtoe", "TiqTaqToe", "tiqtaqtoe"),
}


def _kind(name: str) -> type[SideGame]:
    module, kind, _ = _GAMES[name]
    found: type[SideGame] = getattr(import_module(f".{module}", __package__), kind)
    return found


def _shelf() -> Markup:
    from ..drawing.ewl_charts import circuit_svg

    position = Game("").play("4").play("entangle 4 2").play("0 7").now
    pictures = {
        "penny": coin_svg(states("H")[-1]),
        "ewl": circuit_svg(["Q", "Q"]),
        "tiqtaqtoe": svg(noughts(position), (0, 0, *EXTENT)),
    }
    cards = (
        tag(
            "div.stack",
            card(
                address(view="games", game=name),
                art(picture),
                _kind(name)._title,
                _kind(name)._pitch,
            ),
            tag("a.button", "Its lesson", **lesson_link(_GAMES[name][2])),
        )
        for name, picture in pictures.items()
    )
    words = "Where quantum strategies beat classical ones, and what choosing a basis means."
    return tag("div.page", heading("More games", words), tag("div.cards.shelf", cards))


def open_view(query: Query, visit: Visit) -> Opened:
    if not (name := query.get("game", "").lower()):
        return _shelf(), query
    if name not in _GAMES:
        raise QwarsError(f"There is no game {quoted(name)}. {suggestion(name, _GAMES)}")

    def address_of(answer: list[str]) -> Query:
        return {"view": "games", "game": name, "state": "~".join(answer)}

    game = _kind(name)()
    if "state" in query:
        try:
            game._restore(query["state"].split("~"))
        except ValueError as error:
            game.close()
            cause = str(error) if isinstance(error, QwarsError) else "Copy the whole of it again."
            raise QwarsError(f"The link is damaged or cut short. {cause}") from None
        game._refresh()
    game._on_change = lambda answer: visit.keep(address_of(answer))
    return game, address_of(game._answer() or [])
