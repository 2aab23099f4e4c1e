"""The board for each kind of goal."""

from collections.abc import Callable

from ..exercises.exercise import Exercise
from .duel_bench import DuelBench
from .exercise_table import ExerciseTable, Setting
from .fault_bench import FaultBench
from .pattern_bench import PatternBench
from .predict import PredictBench
from .survive_bench import SurviveBench
from .table import Options

_BENCHES: dict[str, Callable[[Exercise, Setting, Options | None], ExerciseTable]] = {
    "predict": PredictBench,
    "pattern": PatternBench,
    "win": DuelBench,
    "mate": DuelBench,
    "fault": FaultBench,
    "survive": SurviveBench,
}


def exercise_table(
    exercise: Exercise, setting: Setting, options: Options | None = None
) -> ExerciseTable:
    return _BENCHES[exercise.goal.kind](exercise, setting, options)
