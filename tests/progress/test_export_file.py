import json

import pytest

from qwars_widgets.formats.toml.document import FileError
from qwars_widgets.progress.result import Result
from tests.store.students import ADA, BOB, SAMPLES, in_database, stars

SAMPLE = (SAMPLES / "progress-format-1.json").read_text()
IN_SAMPLE = {
    "daily:2026-12-25": Result(2, 1798200000.25),
    "practice:mate:3:ab12cd": Result(0, 1798203600.0),
    "three-from-one": Result(3, 1790000000.5),
    "échelle": Result(1, 1791000000.0),
}


def file_of(**results):
    return json.dumps({"format": 1, "results": results}).encode()


def with_answer(**entry):
    results = {"good": {"stars": 1, "at": 5}}
    return json.dumps({"format": 2, "results": results, "answers": {"bad": entry}}).encode()


def after_a_good_one(entry):
    return file_of(good={"stars": 1, "at": 5}, bad=entry)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_sample_of_format_1_opens_whole(encoding, line_end):
    assert in_database(ADA).merge("mine.json", SAMPLE.replace("\n", line_end).encode(encoding)) == 4
    assert in_database(ADA).results() == IN_SAMPLE
    assert json.loads(in_database(ADA).export()) == {
        **json.loads(SAMPLE),
        "format": 2,
        "answers": {},
    }


def test_an_import_counts_gains_and_lowers_nothing():
    for item in ("worse", "same", "better"):
        in_database(ADA).record(item, 2)
    offered = {"worse": 1, "same": 2, "better": 3, "new": 0}
    content = file_of(**{item: {"stars": count, "at": 5} for item, count in offered.items()})
    assert in_database(ADA).merge("mine.json", content) == 2
    assert in_database(ADA).merge("mine.json", content) == 0
    assert stars(in_database(ADA)) == {"worse": 2, "same": 2, "better": 3, "new": 0}
    assert {result.at for result in in_database(ADA).results().values()} == {5}
    assert in_database(BOB).results() == {}


REFUSALS = [
    (b" \n", "is empty"),
    (b"format = 1", ":1: This is not valid JSON"),
    (SAMPLE[:60].encode(), "not valid JSON"),
    (b"\x89PNG\0", "not a text file"),
    (b"[]", "not a progress file"),
    (b'{"cells": [], "format": 1}', "not a progress file"),
    (b"[" * 100_000, "not a progress file"),
    (b"9" * 5000, "not a progress file"),
    (b'{"format": 3}', "Upgrade Quantum Wars"),
    (b'{"format": 0, "results": {}}', "should be the number 1"),
    (b'{"format": 1, "results": {}, "results": {}}', "given twice"),
    (b'{"format": 1, "results": {"\\ud800": 1}}', "“\\?” needs its"),
    (after_a_good_one({"stars": 1}), "“bad” needs its"),
    (after_a_good_one({"star": 1, "at": 5}), "Did you mean stars"),
    *[
        (after_a_good_one({"stars": count, "at": 5}), "stars for “bad”")
        for count in (-1, 4, 1.5, True, "3", None, [], float("nan"))
    ],
    *[
        (after_a_good_one({"stars": 1, "at": at}), "time for “bad”")
        for at in (-1, 1.8e12, 10**400, True, "today", None, float("nan"), float("inf"))
    ],
    (file_of(**{str(item): {} for item in range(20_001)}), "limit of 20,000 results"),
    (b'{"format": [1], "results": {}}', "should be the number 1 or 2"),
    (b'{"format": 2, "results": {}, "answers": []}', "not a progress file"),
    (with_answer(answer=["X"], done=True), "“bad” needs its"),
    (with_answer(answer=["X"], done=1, at=5), "true or false"),
    (with_answer(answer=["X"], done=True, at=-1), "time for “bad”"),
    *[(with_answer(answer=a, done=True, at=5), "list of texts") for a in ("X", [1], None, [["X"]])],
    (b" " * 6_000_000, "limit of 5 MB"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_a_bad_file_is_refused_whole(path, content, cause):
    progress = in_database(ADA)
    with pytest.raises(FileError, match=f"^mine.json.*{cause}"):
        progress.merge("mine.json", content)
    assert progress.results() == {}
