"""What each address under Puzzles opens."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from hashlib import sha256
from secrets import token_hex

from markupsafe import Markup

from ..content import library
from ..engine.errors import QwarsError, quoted, suggestion
from ..exercises.checking import LEVELS, check_exercise
from ..exercises.commentary import with_commentary
from ..exercises.exercise import Exercise
from ..exercises.generating import DRAFTS, generate
from ..exercises.practice import daily_goal
from ..formats.links import exercise_from_link, exercise_link
from ..markup.tags import address
from ..search.budget import Budget
from .benches import exercise_table
from .exercise_table import SEARCH_SECONDS
from .learner import Learner, daily_item, practice_item
from .puzzle_pages import pack_list, puzzle_address, puzzle_list
from .puzzle_view import Link, PuzzleSetting
from .visit import Opened, Query, Visit

_ALL = Link("All puzzles", address(view="puzzles"))
_NEXT = "Next puzzle"


def open_view(query: Query, visit: Visit) -> Opened:
    learner, options = visit.learner, visit.options
    learner.forget()
    if "practice" in query or "daily" in query:
        if "practice" in query and "setup" not in query and not learner.known:
            return Markup(), query
        exercise, setting, query = _fresh(query, learner)
        return exercise_table(exercise, setting, options), query
    packs, problems = library.packs()
    if "puzzle" in query:
        puzzle, setting = _from_pack(query["puzzle"], packs, learner)
        if "class" in query:
            setting = _for_class(setting, query["class"])
        return exercise_table(puzzle, setting, options), query
    if "pack" not in query:
        return pack_list(packs, problems, learner), query
    for pack in packs:
        if pack.name == query["pack"]:
            return puzzle_list(pack, learner), query
    raise QwarsError(f"There is no pack {quoted(query['pack'])}. Choose one under Puzzles.")


def _from_pack(
    name: str, packs: list[library.Pack], learner: Learner
) -> tuple[Exercise, PuzzleSetting]:
    entries = [(pack, puzzle) for pack in packs for puzzle in pack.puzzles]
    index = next((i for i, (_, puzzle) in enumerate(entries) if puzzle.id == name), None)
    if index is None:
        raise QwarsError(f"There is no puzzle {quoted(name)}. Choose one under Puzzles.")
    pack, puzzle = entries[index]
    onward = _ALL
    for next_pack, following in entries[index + 1 : index + 2]:
        onward = Link(_NEXT if next_pack is pack else "Next pack", puzzle_address(following))
    setting = PuzzleSetting(
        learner,
        puzzle.id,
        puzzle_address(puzzle),
        back=Link(pack.title, address(view="puzzles", pack=pack.name)),
        onward=onward,
        place=f"{pack.puzzles.index(puzzle) + 1} of {len(pack.puzzles)}",
    )
    return _with_par(puzzle), setting


def _for_class(setting: PuzzleSetting, code: str) -> PuzzleSetting:
    """A puzzle that was opened from a class leads back there, and so does its pack's last."""
    back = Link("Your class", address(**{"class": code}))
    onward = setting.onward._replace(href=f"{setting.onward.href}&{back.href[1:]}")
    return replace(setting, back=back, onward=onward if onward.label == _NEXT else back)


def _with_par(puzzle: Exercise) -> Exercise:
    """Where its author gave none, par is the shortest solution, if that is quickly found."""
    solutions = None if puzzle.par else check_exercise(puzzle, Budget(1)).solutions
    return replace(puzzle, par=solutions.length) if solutions else puzzle


def _fresh(query: Query, learner: Learner) -> tuple[Exercise, PuzzleSetting, Query]:
    """A generated puzzle. Its address holds the position, so no later generator changes it."""
    day = _read_day(query["daily"]) if "daily" in query else None
    mode = {"daily": day.isoformat()} if day else {"practice": query["practice"].lower()}
    choice = mode.get("practice", "mix")
    if choice not in ("mix", *DRAFTS):
        advice = suggestion(choice, ["mix", *DRAFTS])
        raise QwarsError(f"There is no practice {quoted(choice)}. {advice}")
    if "setup" in query:
        exercise = exercise_from_link(query["setup"])
    elif day:
        exercise = generate(*daily_goal(day), day.isoformat())
    else:
        exercise = _for_practice(choice, query, learner)
    verdict = check_exercise(exercise, Budget(SEARCH_SECONDS))
    if verdict.flaws or not verdict.solutions:
        raise QwarsError(f"The puzzle in this link can't be used. {verdict.flaws[0].cause}")
    level, setup = verdict.difficulty, exercise_link(exercise)
    digest = sha256(repr(exercise.terrain.gates + exercise.goal.strings()).encode()).hexdigest()
    query = {"view": "puzzles", **mode, "setup": setup}
    onward = Link(
        "Keep practising" if day else "Next puzzle",
        address(view="puzzles", practice=choice, after=exercise.goal.kind),
    )
    place = (
        f"Daily puzzle, {day.day} {day:%B}"
        if day
        else f"Practice, {learner.solved_in_practice} solved"
    )
    setting = PuzzleSetting(
        learner,
        daily_item(day) if day else practice_item(exercise.goal.kind, level, digest[:12]),
        address(**query),
        back=_ALL,
        onward=onward,
        place=f"{place} · estimated difficulty {level} of {len(LEVELS)}",
        first_result_counts=not day,
    )
    return with_commentary(exercise, verdict.solutions), setting, query


def _for_practice(choice: str, query: Mapping[str, str], learner: Learner) -> Exercise:
    kinds = list(DRAFTS)
    after = kinds.index(query["after"]) + 1 if query.get("after") in kinds else 0
    kind = kinds[after % len(kinds)] if choice == "mix" else choice
    level = query.get("difficulty", str(learner.level(kind)))
    if level not in map(str, LEVELS):
        raise QwarsError(f"Difficulty runs from 1 to {len(LEVELS)}, not {quoted(level)}.")
    return generate(kind, int(level), query.get("seed", token_hex(8)))


def _read_day(text: str) -> date:
    try:
        return date.today() if text.lower() == "today" else date.fromisoformat(text)
    except ValueError:
        raise QwarsError(f"{quoted(text)} is not a date. Write it as 2027-01-31.") from None
