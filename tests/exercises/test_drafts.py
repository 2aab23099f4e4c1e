from itertools import permutations

import pytest

from qwars_widgets.exercises.drafts import Draft
from qwars_widgets.exercises.goals import GOALS


@pytest.mark.parametrize(("first", "second"), list(permutations(GOALS, 2)))
def test_a_change_of_goal_leaves_no_stray_key(first, second):
    draft = Draft("e.toml", GOALS[first].template.text("T")).with_kind(second)
    assert draft.kind == second
    assert not any(words in str(draft.exercise) for words in ("unknown", "no use", "missing"))


def test_a_goal_s_keys_and_their_comments_come_back_with_it():
    first = draft = Draft("e.toml", GOALS["survive"].template.text("T"))
    for kind in (*GOALS, "survive"):
        draft = draft.with_kind(kind)
    assert draft.exercise.goal == first.exercise.goal
    assert "# the circuit's job" in draft.text
