from datetime import date

from qwars_widgets.progress.learner import Learner, daily_item, practice_item
from qwars_widgets.progress.progress import Progress
from tests.store.students import ADA, in_database


def test_another_tabs_result_shows_only_after_forgetting():
    learner = Learner(in_database(None))
    learner.identify(ADA)
    assert (learner.stars("one"), learner.problem) == (None, None)
    in_database(ADA).record("one", 2)
    assert learner.stars("one") is None
    learner.forget()
    assert learner.stars("one") == 2


def test_with_no_keeper_everything_works_in_memory(path):
    learner = Learner(Progress(None))
    learner.identify(ADA)
    learner.keep_answer("step", ["X"], done=True)
    for day, stars in ((1, 3), (2, 0), (3, 1), (4, 2)):
        learner.record(daily_item(date(2026, 3, day)), stars)
        learner.record(practice_item("mate", 1, f"digest{day}"), stars)
    assert (learner.streak(date(2026, 3, 4)), learner.solved_in_practice) == (2, 3)
    assert (learner.answers["step"].parts, learner.problem) == (("X",), None)
    assert not path.exists()
