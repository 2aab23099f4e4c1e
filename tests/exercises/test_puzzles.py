"""The shipped puzzles, and those that the generator makes."""

from collections import Counter
from datetime import date
from pathlib import Path

import pytest

from qwars_widgets import QwarsError
from qwars_widgets.content import library
from qwars_widgets.exercises.checking import check_exercise
from qwars_widgets.exercises.files import load_exercise, read_exercise, write_exercise
from qwars_widgets.exercises.generating import generate
from qwars_widgets.exercises.practice import next_level, stars, streak
from qwars_widgets.formats.toml.document import Document
from qwars_widgets.search.budget import Budget
from tests.exercises.naive import confirms

PACKS, PROBLEMS = library.packs()
PUZZLES = {puzzle.id: puzzle for pack in PACKS for puzzle in pack.puzzles}
KINDS = ["predict", "pattern", "win", "mate", "fault", "survive"]


def rewritten(exercise):
    return read_exercise(Document(f"{exercise.id}.toml", write_exercise(exercise).encode()))


def test_the_collection_is_large_and_complete():
    kinds = Counter(puzzle.goal.kind for puzzle in PUZZLES.values())
    assert not PROBLEMS
    assert len(PUZZLES) >= 80
    assert kinds["pattern"] >= 25
    assert kinds["win"] + kinds["mate"] >= 25
    assert {"Win in 3", "Mate in 3"} <= {puzzle.goal.name for puzzle in PUZZLES.values()}
    assert {"swap-from-cx", "reversed-cx", "cz-from-cx", "fan-out"} <= set(PUZZLES)
    assert all(pack.summary for pack in PACKS)
    assert len({puzzle.title for puzzle in PUZZLES.values()}) == len(PUZZLES)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_shipped_puzzle_has_its_words_and_an_answer_that_the_oracles_confirm(name):
    puzzle = PUZZLES[name]
    assert all([puzzle.par, puzzle.prompt, puzzle.hints[1:], puzzle.explanation])
    assert confirms(puzzle, puzzle.goal.search(puzzle, Budget()).example)
    assert rewritten(puzzle) == puzzle


@pytest.mark.parametrize("difficulty", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("kind", KINDS)
def test_a_generated_puzzle_is_sound_and_of_the_kind_asked_for(kind, difficulty):
    puzzle = generate(kind, difficulty, 7)
    verdict = check_exercise(rewritten(puzzle), Budget())
    assert (puzzle.goal.kind, verdict.difficulty, verdict.flaws) == (kind, difficulty, ())
    assert confirms(puzzle, verdict.solutions.example)
    assert all([puzzle.par, puzzle.hints, puzzle.explanation])


def test_a_seed_fixes_the_puzzle():
    assert generate("mate", 3, "a") == generate("mate", 3, "a")
    assert len({generate("pattern", 3, seed) for seed in range(10)}) == 10


@pytest.mark.parametrize(
    ("kind", "level", "cause"), [("patern", 1, "Did you mean pattern"), ("win", 6, "from 1 to 5")]
)
def test_the_generator_refuses_what_it_cannot_make(kind, level, cause):
    with pytest.raises(QwarsError, match=cause):
        generate(kind, level, 0)


@pytest.mark.parametrize("path", sorted(Path("tests/samples").glob("exercise-*.toml")), ids=str)
def test_each_sample_file_still_opens(path):
    exercise = load_exercise(path)
    assert confirms(exercise, check_exercise(exercise, Budget()).solutions.example)


def test_stars_count_solving_par_and_independence():
    assert stars(within_par=True, unaided=True, revealed=False) == 3
    assert stars(within_par=False, unaided=True, revealed=False) == 2
    assert stars(within_par=False, unaided=False, revealed=False) == 1
    assert stars(within_par=True, unaided=True, revealed=True) == 1


def test_practice_rises_with_clean_solves_and_falls_with_reveals():
    results, levels = [], []
    for earned in [3] * 10 + [0] * 3:
        levels.append(next_level(results))
        results.append((levels[-1], earned))
    assert levels == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 4, 4]
    assert next_level([(1, 0)] * 5) == 1
    assert next_level([(4, 2)]) == 4


def test_a_streak_lasts_until_a_whole_day_is_missed():
    solved = {"2026-12-30", "2026-12-31", "2027-01-01", "2026-12-28"}
    assert [streak(solved, date(2027, 1, day)) for day in (1, 2, 3)] == [3, 3, 0]
