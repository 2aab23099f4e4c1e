"""What each address under More games opens."""

from markupsafe import Markup

from ..drawing.coins import coin_svg
from ..drawing.ewl_charts import circuit_svg
from ..drawing.noughts import EXTENT, noughts
from ..drawing.svg import svg
from ..engine.errors import QwarsError, quoted, suggestion
from ..markup.tags import address, art, card, heading, tag
from ..side_games.penny import states
from ..side_games.tiqtaqtoe import TiqGame
from .ewl_game import EwlGame
from .pages import lesson_link
from .penny_flip import PennyFlip
from .side_game import SideGame
from .tiqtaqtoe import TiqTaqToe
from .visit import Opened, Query, Visit

# Each game, and its lesson.
_GAMES: dict[str, tuple[type[SideGame], str]] = {
    "penny": (PennyFlip, "penny-flip"),
    "ewl": (EwlGame, "entangled-games"),
    "tiqtaqtoe": (TiqTaqToe, "tiqtaqtoe"),
}


def _shelf() -> Markup:
    position = TiqGame("").play("4").play("entangle 4 2").play("0 7").now
    pictures = {
        "penny": coin_svg(states("H")[-1]),
        "ewl": circuit_svg(["Q", "Q"]),
        "tiqtaqtoe": svg(noughts(position), (0, 0, *EXTENT)),
    }
    cards = (
        tag(
            "div.stack",
            card(address(view="games", game=name), art(pictures[name]), kind._title, kind._pitch),
            tag("a.button", "Its lesson", **lesson_link(lesson)),
        )
        for name, (kind, lesson) in _GAMES.items()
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

    game = _GAMES[name][0]()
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
