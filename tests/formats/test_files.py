"""Bytes become the text that was saved, or a refusal."""

from pathlib import Path

import pytest

from qwars_widgets.formats.files import FileError, decode

WESTERN = ["Åsa Öberg\n", "Name;ID\nÑ;9744\nÑ;7097\n", 'a = "±½×÷§ “X” – €"\n', "H 0\n"]
OTHERS = ["Name\n李雷\nИван\n김민수\n", 'title = "|ψ⟩ → ½(|0⟩±|1⟩) ⊗ √Y† 😀"\n']
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(text, encoding) for text in WESTERN + OTHERS for encoding in UNICODE]
    + [(text, "cp1252") for text in WESTERN],
)
def test_a_short_file_reads_as_it_was_typed(text, encoding, line_end):
    assert decode("f", text.replace("\n", line_end).encode(encoding)) == text


def test_no_shipped_puzzle_is_taken_for_another_encoding():
    paths = list(Path("puzzles").glob("*/*.toml"))
    assert len(paths) >= 80
    assert [p for p in paths if decode("f", p.read_bytes()) != p.read_text("utf-8")] == []


def test_a_file_that_names_an_encoding_is_not_taken_at_its_word():
    assert decode("f", "# coding: cp1252\né".encode()) == "# coding: cp1252\né"


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Name\nFrançoise\n\n".encode("mac-roman")]
)
def test_bytes_that_fit_no_promised_encoding_are_refused(content):
    with pytest.raises(FileError, match=r"^f: This is not a text file, or not one saved as UTF-8"):
        decode("f", content)
