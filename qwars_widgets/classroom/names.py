"""Nicknames and the names of classes."""

import unicodedata
from collections.abc import Iterable

from ..engine.errors import LimitError, QwarsError
from .rows import MemberRow

_UNSEEN = ("Cc", "Cf", "Cs")


def tidy(text: str, noun: str, longest: int) -> str:
    """One line, without the control characters that could hide or reorder what is around it."""
    spaced = unicodedata.normalize("NFC", " ".join(text.split()))
    # Some scripts, and emoji, need the two joiners.
    kept = (c for c in spaced if c in "\u200c\u200d" or unicodedata.category(c) not in _UNSEEN)
    line = " ".join("".join(kept).split())
    if not folded(line):
        raise QwarsError(f"Type a {noun} first.")
    if len(line) > longest:
        raise LimitError(f"A {noun} has at most {longest} characters, not {len(line):,}.")
    return line


def folded(name: str) -> str:
    """Case, spaces and width don't tell two nicknames apart.

    >>> folded("Ａda  L") == folded("adal")
    True
    """
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) not in _UNSEEN)


def nicknames(members: Iterable[MemberRow]) -> dict[str, str]:
    """By student, in alphabetical order."""
    return {row.student: row.nickname for row in sorted(members, key=lambda row: row.folded)}
