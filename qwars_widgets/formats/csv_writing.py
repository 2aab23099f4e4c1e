"""CSV that a spreadsheet opens with its accents intact, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable

Entry = str | float | None

# Where the list separator is a semicolon, Excel ignores our quotes, and a cell can begin mid-text.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\n]))(?=[ "]*[-+=@－＋＝＠]|\t)""")
_UNPRINTABLE = re.compile("[\0-\b\v-\x1f\x7f\ud800-\udfff]")


def csv_text(rows: Iterable[Iterable[Entry]]) -> str:
    """The file's text, from its byte-order mark on. Save it as UTF-8, with its line ends kept.

    Text that could be taken for a formula gets an apostrophe before it. None is an empty cell.

    >>> csv_text([["=1+1", "Zoë", -0.5, 2.0, None]])
    "\\ufeff'=1+1,Zoë,-0.5,2,\\r\\n"
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + text.getvalue()


def _cell(entry: Entry) -> str:
    if isinstance(entry, str):
        lines = entry.replace("\r\n", "\n").replace("\r", "\n")
        return _FORMULA.sub("'", _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", lines))
    return "" if entry is None else f"{entry:.12g}"
