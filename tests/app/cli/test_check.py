import codecs

import pytest

from tests.commands import run_qwars

PATTERN = """title = "Across"
wires = 2
columns = 3
par = 2
[left]
army = "XI"
hand = { CX = 3 }
[goal]
kind = "pattern"
target = "IX"
"""
# One H cancels nothing, but one CX doubles Left's X.
WIN = """title = "Ahead"
wires = 2
columns = 2
[left]
army = "XI"
hand = { CX = 2 }
[right]
army = "IX"
[goal]
kind = "win"
moves = 1
"""


@pytest.fixture
def check(tmp_path):
    def run(*arguments, **files):
        for name, text in files.items():
            content = text if isinstance(text, bytes) else text.encode()
            (tmp_path / f"{name}.toml").write_bytes(content)
        return run_qwars("check", *arguments, *(f"{name}.toml" for name in files), cwd=tmp_path)

    return run


def test_every_shipped_puzzle_passes(check):
    done = check()
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count(": ok. ") >= 80


def test_it_reports_the_shortest_solution_and_how_many_there_are(check):
    done = check(a=PATTERN)
    # CX down and then CX up, in any two of three columns.
    assert "Shortest is 2 moves, with 3 solutions: CX a0 a1, CX b1 b0." in done.stdout
    assert "Estimated difficulty" in done.stdout
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (PATTERN.replace('"IX"', '"IZ"'), "a.toml:8: It can't be solved with this hand"),
        (PATTERN.replace('"IX"', '"XI"'), "a.toml:8: The goal is met before any move"),
        (
            PATTERN.replace("par = 2", "par = 3"),
            "a.toml:4: par is 3, but the shortest solution has 2",
        ),
        (WIN.replace("moves = 1", "moves = 2"), "a.toml:11: It can be done in 1 move, not 2"),
        (WIN.replace('"IX"', '"II"'), "a.toml:9: The goal is met before any move"),
        (WIN.replace("CX = 2", "H = 2"), "a.toml:9: It can't be solved in 1 move"),
        (WIN + '[rules]\nfirst = "right"', "a.toml:13: In an exercise Left moves first"),
        (PATTERN + '[right]\narmy = "XX"', "a.toml:11: This kind of goal has no use for [right]"),
        (PATTERN.replace('"XI"', '["XI", "ZI"]'), "a.toml:10: Each army needs one target"),
        ("wires = ", "a.toml:1: "),
    ],
)
def test_a_flaw_is_reported_at_its_line(check, text, line):
    done = check(a=text, b=WIN.replace("columns = 2", "columns = 1"))
    assert (done.returncode, done.stderr[: len(line)]) == (1, line)
    assert "b.toml: ok." in done.stdout


def test_all_mistakes_come_at_once(check):
    text = (
        'titel = "x"\nwires = 3\ncolumns = 2\ngates = ["Q a0",\n"H z9"]\npar = 0\n[left]\n'
        'army = "XI"\nhand = { CX = -2, F = 1 }\n'
        '[right]\narmy = "XIQ"\n[goal]\nkind = "mate"\nmove = 2'
    )
    lines = check(a=text).stderr.splitlines()
    assert [int(line.split(":")[1]) for line in lines] == [1, 4, 5, 6, 8, 9, 9, 11, 14]


def test_a_search_that_is_cut_short_proves_nothing(check):
    huge = PATTERN.replace("wires = 2\ncolumns = 3", "wires = 40\ncolumns = 60")
    done = check("--seconds", "0.3", a=huge.replace('"XI"', '"X0"').replace('"IX"', '"Z9"'))
    assert done.returncode == 1
    assert "cut short" in done.stderr
    assert "ok" not in done.stdout


@pytest.mark.parametrize(
    ("army", "target"), [("IX", "XI"), ("ZI", "IZ"), ("IZ", "ZI")], ids=["flipped", "dual", "both"]
)
def test_a_twin_up_to_symmetry_is_refused(check, army, target):
    twin = PATTERN.replace('army = "XI"', f'army = "{army}"').replace('t = "IX"', f't = "{target}"')
    assert (
        "b.toml:8: Up to symmetry, this is the same exercise as a.toml"
        in check(a=PATTERN, b=twin).stderr
    )


def test_a_puzzle_run_backward_is_its_twin_too(check):
    spread = PATTERN.replace('"IX"', '"XX"').replace("par = 2", "")
    gather = spread.replace('army = "XI"', 'army = "XX"').replace('t = "XX"', 't = "XI"')
    assert "the same exercise" in check(a=spread, b=gather).stderr
    assert check(a=spread, b=PATTERN).returncode == 0


def test_two_files_may_not_share_an_id(check):
    assert (
        "b.toml:1: The id “x” is also that of a.toml"
        in check(a='id = "x"\n' + PATTERN, b='id = "x"\n' + WIN).stderr
    )


def test_a_file_from_notepad_reads_like_a_clean_one(check):
    typed = PATTERN.replace('"XI"', '"xi"').replace("CX", "cx").replace("pattern", "Pattern")
    saved = codecs.BOM_UTF8 + typed.replace("\n", "\r\n").encode()
    assert check(a=saved).stdout == check(a=PATTERN).stdout


@pytest.mark.parametrize("arguments", [["missing.toml"], ["."], ["--seconds", "0"]])
def test_input_that_cannot_be_used_exits_with_2(check, arguments):
    done = check(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
