from tests.course.answers import builds, predicted
from tests.course.reading import NUMBERS, Lesson
from tests.oracles import score

LESSON = Lesson("first-game")


def test_a_cx_copies_an_x_from_its_control():
    assert builds(LESSON["first-game-copy-x"], "CX a0 a1")
    assert not builds(LESSON["first-game-copy-x"], "CX a1 a0")


def test_a_cx_can_double_the_points():
    step = LESSON["first-game-cx-on-xz"]
    before, after = NUMBERS[score(step.army)], NUMBERS[score(predicted(step))]
    assert f"{before.title()} points have become {after}" in step
    assert f"they are called Y, and score {score('Y')}" in LESSON


def test_a_cx_can_cost_points():
    step = LESSON["first-game-cx-on-xx"]
    (soldier,) = set(step.army)
    assert f"both soldiers are {soldier}" in step
    assert (
        f"A CX can {'cost' if score(predicted(step)) < score(step.army) else 'gain'} points" in step
    )


def test_the_pit_has_to_catch_the_x_before_it_is_copied():
    assert builds(LESSON["first-game-pit"], "M b0")
    assert not builds(LESSON["first-game-pit"], "M d0")
