"""Stars, practice that adapts to them, and the daily puzzle."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from hashlib import sha256

from .checking import LEVELS
from .exercise import Exercise
from .goals import GOALS

PRACTISED = [kind for kind, goal in GOALS.items() if goal.practised]
# How a result of 0 to 3 stars moves a student's skill: two clean solves go up a level.
_STEPS = (-0.75, -0.4, 0.2, 0.5)
# Monday's is the gentlest.
_WEEK = (
    ("predict", 2),
    ("pattern", 2),
    ("win", 3),
    ("pattern", 3),
    ("mate", 3),
    ("pattern", 4),
    ("mate", 4),
)


def stars(*, within_par: bool, unaided: bool, revealed: bool) -> int:
    """One for solving, one for par, and one for needing no hint and no second try."""
    return 1 if revealed else 1 + within_par + unaided


def next_level(results: Iterable[tuple[int, int]]) -> int:
    """The difficulty to offer, after results given as level and stars from the oldest on."""
    skill = 1.0
    for level, earned in results:
        # A student who chooses another level is judged from there.
        skill = skill if int(skill) == level else level + 0.25
        skill = min(max(1.0, skill + _STEPS[earned]), len(LEVELS) + 0.5)
    return int(skill)


def next_kind(last: str) -> str:
    """A mix takes the kinds in turn."""
    index = PRACTISED.index(last) + 1 if last in PRACTISED else 0
    return PRACTISED[index % len(PRACTISED)]


def practice_digest(exercise: Exercise) -> str:
    """Results in practice are stored under it."""
    return sha256(repr(exercise.terrain.gates + exercise.goal.strings()).encode()).hexdigest()[:12]


def daily_goal(day: date) -> tuple[str, int]:
    """The kind and difficulty of a day's puzzle."""
    return _WEEK[day.weekday()]


def streak(solved: Collection[str], today: date) -> int:
    """How many days in a row, up to today or yesterday, are among those given in ISO form."""
    day, days = today if today.isoformat() in solved else today - timedelta(1), 0
    while day.isoformat() in solved:
        day, days = day - timedelta(1), days + 1
    return days
