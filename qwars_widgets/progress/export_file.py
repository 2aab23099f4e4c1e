"""The JSON file in which a student takes progress to another server."""

import json
from collections.abc import Mapping
from typing import Any

from ..engine.errors import QwarsError, quoted, suggestion
from ..formats.files import FileError, decode
from .answer import Answer, is_parts
from .result import MAX_STARS, Result, is_stars, is_time

FORMAT = 2
_KEYS = {1: ("format", "results"), 2: ("format", "results", "answers")}
MAX_RESULTS = 20_000
_ANSWER_KEYS = ("answer", "done", "at")
_NOT_PROGRESS = "This is not a progress file. Choose one that Quantum Wars exported."


def write(results: Mapping[str, Result], answers: Mapping[str, Answer]) -> str:
    # Escaped to ASCII, so that ids survive any change of encoding.
    entries = {item: results[item]._asdict() for item in sorted(results)}
    steps = {item: dict(zip(_ANSWER_KEYS, answers[item], strict=True)) for item in sorted(answers)}
    return json.dumps({"format": FORMAT, "results": entries, "answers": steps}, indent=2) + "\n"


def read(name: str, content: bytes) -> tuple[dict[str, Result], dict[str, Answer]]:
    """Every result and answer in a file, or a `FileError`."""
    text = decode(name, content)
    if not text.strip():
        raise FileError(name, None, "The file is empty.")
    try:
        return _contents(json.loads(text, object_pairs_hook=_without_repeats))
    except QwarsError as refusal:
        raise FileError(name, None, str(refusal)) from None
    except json.JSONDecodeError as error:
        cause = "This is not valid JSON. Choose a progress file that Quantum Wars exported."
        raise FileError(name, error.lineno, cause) from None
    except (ValueError, RecursionError):
        raise FileError(name, None, _NOT_PROGRESS) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise QwarsError(f"The key {_shown(key)} is given twice.")
        entries[key] = value
    return entries


def _contents(data: Any) -> tuple[dict[str, Result], dict[str, Answer]]:
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise QwarsError(
            f"This file has format {version}, and this version of Quantum Wars reads format "
            f"{FORMAT}. Upgrade Quantum Wars to open it."
        )
    if version is None or not isinstance(data.get("results"), dict):
        raise QwarsError(_NOT_PROGRESS)
    if version is True or version not in list(_KEYS):
        raise QwarsError(f"The format should be the number 1 or {FORMAT}, not {_shown(version)}.")
    _allow(data, _KEYS[version])
    results, answers = data["results"], data.get("answers", {})
    if not isinstance(answers, dict):
        raise QwarsError(_NOT_PROGRESS)
    for noun, entries in (("results", results), ("answers", answers)):
        if len(entries) > MAX_RESULTS:
            raise QwarsError(f"The file is over the limit of {MAX_RESULTS:,} {noun}.")
    return (
        {item: _result(item, entry) for item, entry in results.items()},
        {item: _answer(item, entry) for item, entry in answers.items()},
    )


def _result(item: str, entry: Any) -> Result:
    if isinstance(entry, dict):
        _allow(entry, Result._fields)
    if not isinstance(entry, dict) or len(entry) < len(Result._fields):
        raise QwarsError(f'The result for {_shown(item)} needs its "stars" and its time, "at".')
    if not is_stars(entry["stars"]):
        raise QwarsError(
            f"The stars for {_shown(item)} should be a whole number from 0 to {MAX_STARS}, "
            f"without quotation marks, not {_shown(entry['stars'])}."
        )
    return Result(int(entry["stars"]), _time(item, entry["at"]))


def _answer(item: str, entry: Any) -> Answer:
    if isinstance(entry, dict):
        _allow(entry, _ANSWER_KEYS)
    if not isinstance(entry, dict) or len(entry) < len(_ANSWER_KEYS):
        raise QwarsError(f'The step {_shown(item)} needs its "answer", "done" and time, "at".')
    if not is_parts(entry["answer"]):
        raise QwarsError(
            f'The answer for {_shown(item)} should be a list of texts, such as ["H a0"], '
            f"not {_shown(entry['answer'])}."
        )
    if not isinstance(entry["done"], bool):
        raise QwarsError(
            f'"done" for {_shown(item)} should be true or false, '
            f"without quotation marks, not {_shown(entry['done'])}."
        )
    return Answer(tuple(entry["answer"]), entry["done"], _time(item, entry["at"]))


def _time(item: str, value: Any) -> float:
    if not is_time(value):
        raise QwarsError(
            f"The time for {_shown(item)} should be a number of seconds since 1970, "
            f"without quotation marks, not {_shown(value)}."
        )
    return float(value)


def _allow(entries: dict[str, Any], known: tuple[str, ...]) -> None:
    for key in entries:
        if key not in known:
            raise QwarsError(f"The key {_shown(key)} is unknown. {suggestion(key, known)}")


def _shown(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    # JSON can hold half a surrogate pair, which could not be sent to the page.
    return quoted(text.encode(errors="replace").decode())
