import pytest

from qwars_widgets import QwarsError
from qwars_widgets.formats.recipe_fields import read_recipe, recipe_fields
from qwars_widgets.game.presets import PRESETS
from qwars_widgets.game.recipe import Recipe
from tests.driving import open_app

STANDARD = recipe_fields(Recipe())


@pytest.mark.parametrize("name", PRESETS)
def test_the_form_holds_every_preset_and_has_a_control_for_every_field(name):
    recipe = PRESETS[name].recipe
    assert read_recipe(recipe_fields(recipe)) == recipe
    html = open_app(f"view=custom&preset={name}").html
    assert [field for field in recipe_fields(recipe) if f'name="{field}"' not in html] == []


def test_marching_takes_a_step_every_two_moves_by_default():
    assert read_recipe({**STANDARD, "march": "on"}).rules.march_every == 2
    assert read_recipe({**STANDARD, "march_every": "3"}).rules.march_every == 3


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"wires": "13"}, "at most 12 wires"),
        ({"wires": ""}, "number of wires"),
        ({"columns": "2.5"}, "“2.5” is not a whole number"),
        ({"left": "XZYXZ"}, "Give both armies"),
        ({"left": "XZYXZ", "right": "XZ"}, "Right army: “XZ” has 2 letters"),
        ({"gates": "H c2, Q a0"}, "Gates already there: There is no gate “Q”"),
        ({"blocked": "a1 z9"}, "no cell z9"),
    ],
)
def test_a_wrong_field_names_the_cause(fields, cause):
    with pytest.raises(QwarsError, match=cause):
        read_recipe({**STANDARD, **fields}).setup()
