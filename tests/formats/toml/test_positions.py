import codecs
import tomllib
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl

import pytest

from qwars_widgets import Board, QwarsError
from qwars_widgets.exercises.files import load_exercise, read_exercise
from qwars_widgets.formats.links import game_from_query, game_query
from qwars_widgets.formats.toml.document import Document
from qwars_widgets.formats.toml.positions import read_game, write_game
from qwars_widgets.game.presets import PRESETS, preset_setup
from qwars_widgets.game.state import Game

SAMPLES = Path(__file__).parents[2] / "samples"
GAME = (SAMPLES / "game-format-1.toml").read_text()


def read(content):
    return read_game(
        Document("game.toml", content.encode() if isinstance(content, str) else content)
    )


def test_format_1_games_and_links_open_whole():
    link = dict(parse_qsl((SAMPLES / "link-format-1.txt").read_text().strip("?\n")))
    for game in (read(GAME), game_from_query(link)):
        saved, original = tomllib.loads(write_game(game)), tomllib.loads(GAME)
        assert original.pop("rules").items() <= saved.pop("rules").items()
        assert saved == original
    assert Board.load(SAMPLES / "game-format-1.toml").gates == ("CX a0 a1", "H b1", "MR b2")


def test_a_format_1_game_with_variants_opens_whole():
    text = (SAMPLES / "variants-format-1.toml").read_text()
    saved, original = tomllib.loads(write_game(read(text))), tomllib.loads(text)
    assert original.pop("rules").items() <= saved.pop("rules").items()
    assert saved == original


def test_format_1_exercises_open_whole_with_their_own_defaults():
    exercise = load_exercise(SAMPLES / "exercise-format-1.toml")
    assert (exercise.id, exercise.title, exercise.hints) == (
        "exercise-format-1",
        "Café crossing",
        ("Copy it.",),
    )
    assert exercise.goal.strings() == (("XII", "XXX"),)
    assert (exercise.rules.reach, exercise.rules.m_on_edges) == ("any", True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_accents_survive_any_usual_encoding(encoding):
    text = (SAMPLES / "exercise-format-1.toml").read_text(encoding="utf-8")
    assert read_exercise(Document("e.toml", text.encode(encoding))).title == "Café crossing"


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + GAME.encode(),
        GAME.replace("\n", "\r\n"),
        GAME.replace("\n", "\r"),
        GAME.encode("utf-16"),
        GAME.lower(),
        GAME.replace('"CX a0 a1"', '" cx  A0 a1 "')
        .replace('"left"', '"Left"')
        .replace('"any"', '"Any"'),
        GAME.replace(" = ", "\N{NO-BREAK SPACE}= "),
        GAME.replace('"XZY"', '"X0 Z1 Y2"'),
        GAME.split("[rules]")[0],
    ],
    ids=["bom", "crlf", "cr", "utf-16", "lower", "spacing", "no-break", "sparse", "no-rules"],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(GAME)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", ":1: .*Upgrade"),
        ("wires = 3", "wirs = 3", ":2: The key “wirs” is unknown. Did you mean wires"),
        ("wires = 3", 'wires = "3"', ":2: wires should be a whole number"),
        ("wires = 3", "wires = 13", ":2: A game board has at most 12 wires"),
        ("wires = 3", "", "game.toml:1: The key wires is missing"),
        ("columns = 3", "columns = 0", ":3: The number of columns"),
        ('"H b1"', '"Q b1"', ":4: There is no gate “Q”"),
        ('"H b1"', '"H a2"', ":4: Cell a2 is blocked"),
        ('"H b1"', "3", ":4: Each of gates should be text"),
        ('"a2"', '"a9"', ":5: There is no cell a9"),
        ('"M b2"', '\n  # "M" here\n  "M a1"', ":8: Move 2, “M a1”: Cell a1 is taken"),
        ('"XZY"', '"XZ"', ":9: “XZ” has 2 letters"),
        ('"XZY"', "XZY", ":9: .*Text needs quotation marks"),
        ('"XZY"', "“XZY”", ":9: .*curly quotation marks"),
        ("CX = 2", "CX = -2", ":14: The number of CX gates"),
        ("CX = 2", "CX = true", ":14: The number of CX gates"),
        ('army = "ZXX"', "", r":12: The key army is missing under \[right\]"),
        ('"adjacent"', '"near"', ':19: reach should be "adjacent" or "any"'),
        ("m_on_edges", "m_on_edge", ":20: .*Did you mean m_on_edges"),
        ("m_on_edges = false", "rounds = 0", ":20: rounds runs from 1 to 9"),
        ("m_on_edges = false", "removals = 1", ":20: A dynamic circuit needs a cap"),
        ("m_on_edges = false", "pool = { Q = 1 }", ":20: There is no gate"),
        ("[rules]", "[goal]", "an exercise, not a game"),
    ],
)
def test_a_mistake_names_its_line_and_cause(old, new, message):
    with pytest.raises(QwarsError, match=message):
        read(GAME.replace(old, new))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\0\0", "not a text file"),
        (b"#" * 5_000_001, "5 MB"),
        (b"a=" + b"[" * 5000, "not valid TOML"),
    ],
    ids=["empty", "binary", "large", "nested"],
)
def test_a_file_that_is_no_game_is_refused(content, cause):
    with pytest.raises(QwarsError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Café crossing", " ", ":2: The title is empty"),
        ('"pattern"', '"maze"', ':14: kind should be "predict", "pattern", '),
        ("[goal]", "[rules]\nrounds = 2\n[goal]", ":14: The key “rounds” is unknown"),
    ],
)
def test_a_mistake_in_an_exercise_names_its_line_and_cause(old, new, message):
    text = (SAMPLES / "exercise-format-1.toml").read_text(encoding="utf-8").replace(old, new)
    with pytest.raises(QwarsError, match=message):
        read_exercise(Document("e.toml", text.encode()))


def test_a_forced_pass_may_be_left_out_of_a_record():
    text = GAME.replace('hand = { H = "any", CX = 2, M = 1 }', "hand = {}")
    assert [str(move) for _, move in read(text).record] == ["CX a0 a1", "pass", "M b2"]


@pytest.mark.parametrize("preset", PRESETS)
def test_files_and_links_bring_back_the_same_game(preset):
    random, game = Random(preset), Game.start(preset_setup(preset, seed=1))
    for _ in range(7):
        game = game.play(random.choice(game.legal_moves()))
    assert read(write_game(game)) == game
    assert game_from_query(game_query(game)) == game


@pytest.mark.parametrize("setup", ["", "!!", "é", game_query(read(GAME))["setup"][:-9]])
def test_a_damaged_link_is_refused(setup):
    with pytest.raises(QwarsError, match="damaged"):
        game_from_query({"setup": setup})


def test_the_solved_positions_all_open():
    files = sorted(Path(__file__).parents[4].glob("shared/positions/*.toml"))
    if not files:
        pytest.skip("The folder of solved positions is not beside this checkout.")
    for path in files:
        assert len(read(path.read_bytes()).circuit.gates) == len(
            tomllib.loads(path.read_text())["gates"]
        )
