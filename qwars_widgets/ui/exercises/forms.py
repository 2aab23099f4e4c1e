"""The screen for each form of answer."""

from markupsafe import Markup

from ...activities.guess_answering import ArmyAnswering, BitsAnswering, FaultAnswering
from ...activities.move_answering import MoveAnswering
from ...exercises.exercise import Exercise
from ...exercises.guess_goal import ArmyForm, BitsForm, FaultForm, GuessGoal
from ...exercises.moves_goal import MovesGoal
from ..lessons.step import step_card
from .guess_screens import ArmyScreen, BitsScreen, FaultScreen, GuessScreen
from .guidance import Setting
from .moves_screen import MovesScreen

AnswerScreen = MovesScreen | GuessScreen


def answer_screen(exercise: Exercise, setting: Setting) -> AnswerScreen:
    if isinstance(goal := exercise.goal, MovesGoal):
        return MovesScreen(MoveAnswering(exercise, goal), setting)
    assert isinstance(goal, GuessGoal)
    match goal.form(exercise.terrain):
        case ArmyForm():
            return ArmyScreen(ArmyAnswering(exercise, goal), setting)
        case BitsForm():
            return BitsScreen(BitsAnswering(exercise, goal), setting)
        case FaultForm():
            return FaultScreen(FaultAnswering(exercise, goal), setting)


def in_card(label: str, screen: AnswerScreen) -> Markup:
    """As a step of a lesson, which is ticked once the student's own answer is seen to be right."""
    exercise, done = screen.answering.exercise, screen.solved and screen.answering.done
    return step_card(label, exercise.prompt or exercise.goal.task(), screen.embedded(), done=done)
