"""Games in addresses: `setup` packs a position file, and `moves` lists what was played."""

import base64
import zlib
from collections.abc import Mapping

from ..engine.errors import QwarsError
from ..engine.limits import MAX_FILE_BYTES
from ..game.state import Game
from ..game.variants.chosen_armies import is_secret
from .document import Document
from .positions import read_game, replay, write_game, write_setup


def game_query(game: Game) -> dict[str, str]:
    """The parts of an address that reproduce the game."""
    # A secret choice is packed too, so that the other player can't read it in the address bar.
    secret = is_secret(game)
    packed = zlib.compress((write_game(game) if secret else write_setup(game.setup)).encode(), 9)
    query = {"setup": base64.urlsafe_b64encode(packed).decode().rstrip("=")}
    if game.record and not secret:
        query["moves"] = ",".join(str(move) for _, move in game.record)
    return query


def game_from_query(query: Mapping[str, str]) -> Game:
    """The game that an address holds."""
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(query.get("setup", "") + "==")
        content = unpacker.decompress(packed, MAX_FILE_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    if not unpacker.eof and len(content) <= MAX_FILE_BYTES:
        raise QwarsError("The link is damaged or cut short. Copy the whole of it again.")
    game = read_game(Document("link", content))
    for index, text in enumerate(filter(str.strip, query.get("moves", "").split(","))):
        game = replay(game, text, index)
    return game
