"""How a student did on one item."""

from typing import NamedTuple

MAX_STARS = 3
# The year 3000, near the last date that Windows can show.
_LAST_TIME = 32_503_680_000


class Result(NamedTuple):
    """The best stars, 0 for a revealed answer, and the Unix time of the first result."""

    stars: int
    at: float


def best(new: Result, old: Result | None) -> Result:
    """Two results for one item as one.

    >>> best(Result(3, 20.0), Result(1, 10.0))
    Result(stars=3, at=10.0)
    """
    return new if old is None else Result(max(new.stars, old.stars), min(new.at, old.at))


def is_stars(value: object) -> bool:
    return not isinstance(value, bool) and value in range(MAX_STARS + 1)


def is_time(value: object) -> bool:
    return (
        isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < _LAST_TIME
    )
