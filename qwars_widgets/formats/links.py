"""Addresses: `setup` packs a position or exercise file, and `moves` lists what was played."""

import base64
import zlib
from collections.abc import Mapping
from functools import lru_cache

from ..engine.errors import QwarsError
from ..engine.limits import MAX_FILE_BYTES
from ..game.setup import Setup
from ..game.state import Game
from ..game.variants.chosen_armies import is_secret
from .toml.board_files import Study, read_study, write_study
from .toml.document import Document
from .toml.positions import read_game, replay, write_game, write_setup

# The server takes 64 kB of headers, and a request carries the address twice.
_LONGEST = 28_000


def pack_text(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack_text(packed: str) -> bytes:
    """The file in an address, but no more of it than shows that it is too large."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_FILE_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    if not unpacker.eof and len(content) <= MAX_FILE_BYTES:
        raise QwarsError("The link is damaged or cut short. Copy the whole of it again.")
    return content


@lru_cache(maxsize=4)
def _packed_setup(setup: Setup) -> str:
    return pack_text(write_setup(setup))


def game_query(game: Game) -> dict[str, str]:
    """The parts of an address that reproduce the game."""
    # A secret choice is packed too, so that the other player can't read it in the address bar.
    secret = is_secret(game)
    query = {"setup": pack_text(write_game(game)) if secret else _packed_setup(game.setup)}
    if game.record and not secret:
        query["moves"] = ",".join(str(move) for _, move in game.record)
    return query


def game_from_query(query: Mapping[str, str]) -> Game:
    """The game that an address holds."""
    game = read_game(Document("link", unpack_text(query.get("setup", ""))))
    for index, text in enumerate(filter(str.strip, query.get("moves", "").split(","))):
        game = replay(game, text, index)
    return game


@lru_cache(maxsize=4)
def study_link(study: Study) -> str | None:
    """None for a circuit that is too large for an address."""
    packed = pack_text(write_study(study))
    return packed if len(packed) <= _LONGEST else None


def study_from_link(setup: str) -> Study:
    return read_study(Document("link", unpack_text(setup)))
