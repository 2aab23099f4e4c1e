import json

import pytest

from qwars_widgets import Findings, QwarsError
from qwars_widgets.game.presets import PRESETS
from qwars_widgets.search.mirror import MIRROR_TRIALS
from qwars_widgets.ui.lessons.findings import DATA
from tests.driving import Tab

CHARTS = json.loads(DATA.read_text(encoding="utf-8"))


def test_every_preset_and_mirror_trial_has_been_measured():
    assert [row["label"] for row in CHARTS["presets"]] == [p.title for p in PRESETS.values()]
    assert [row["label"] for row in CHARTS["mirror"]] == list(MIRROR_TRIALS)


def test_exact_rows_are_marked_apart_from_estimates():
    html = Tab(Findings("boards")).html
    assert (html.count("Exact, for"), html.count("Estimate from")) == (6, 1)
    assert html.count("qw-estimate") == 1


def test_an_unknown_chart_is_refused():
    with pytest.raises(QwarsError, match="Did you mean presets"):
        Findings("preset")
