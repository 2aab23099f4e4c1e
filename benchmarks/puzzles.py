"""Judging an answer beside redrawing its board, on every shipped puzzle; and the generator."""

import time
from collections import defaultdict
from statistics import median

from qwars_widgets.content import library
from qwars_widgets.engine.notation import read_placement
from qwars_widgets.exercises.checking import LEVELS
from qwars_widgets.exercises.exercise import Attempt
from qwars_widgets.exercises.generating import DRAFTS, generate
from qwars_widgets.search.budget import Budget
from qwars_widgets.widgets.benches import exercise_table
from qwars_widgets.widgets.exercise_table import Setting
from qwars_widgets.widgets.table import Options


def timed(work, rounds=5):
    times = []
    for _ in range(rounds):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times)


def judging(puzzle):
    """Judge the first right move of a mate, defence and all, or else the whole right answer."""
    goal = puzzle.goal
    example = goal.search(puzzle, Budget()).example
    if goal.kind == "predict":
        return lambda: goal.mistake(puzzle.terrain, example[0])

    def judge():
        attempt = Attempt.at(puzzle)
        for move in example[:1] if goal.kind == "mate" else example:
            attempt = attempt.play(read_placement(move))
        if goal.kind == "pattern":
            return goal.met(attempt.circuit)
        return goal.defend(attempt) if goal.awaits_reply(attempt) else goal.is_met(attempt)

    return judge


def redrawing(puzzle):
    """The kernel's part of one full redraw. The browser's part is left out."""
    board = exercise_table(puzzle, Setting(), Options())
    return lambda: board._do_shown({"pixels": 1200})


def main():
    rows = defaultdict(list)
    for pack in library.packs()[0]:
        for puzzle in pack.puzzles:
            if puzzle.goal.kind in DRAFTS:
                pair = timed(judging(puzzle)), timed(redrawing(puzzle))
                name = puzzle.goal.name if puzzle.goal.kind == "mate" else puzzle.goal.kind
                rows[name].append(pair)
                rows["all"].append(pair)
    for name, pairs in sorted(rows.items()):
        judge, redraw = (median(times) * 1e3 for times in zip(*pairs, strict=True))
        ratio, worst = median(a / b for a, b in pairs), max(a for a, _ in pairs) * 1e3
        print(
            f"{name:10} {len(pairs):3} puzzles: judge {judge:.2f} ms (worst {worst:.1f}), "
            f"redraw {redraw:.2f} ms, ratio {ratio:.2f}"
        )
    for kind in DRAFTS:
        for level in LEVELS:
            times = [timed(lambda a=(kind, level, s): generate(*a), 1) for s in range(20)]
            print(
                f"generate {kind} {level}: median {median(times):.3f} s, worst {max(times):.2f} s"
            )


if __name__ == "__main__":
    main()
