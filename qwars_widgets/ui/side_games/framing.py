"""Each of these games is a view of the app, or a step of a lesson."""

from markupsafe import Markup

from ...activities.answerable import Answerable
from ...content.step_names import StepName
from ...markup.tags import Content, tag
from ..core.controls import heading
from ..core.screen import Actions, Query, Screen
from ..lessons.step import LessonStep

# By the name in its address: a game's title, its pitch and its lesson.
ABOUT = {
    "penny": (
        "The penny flip",
        "Bob, Alice and Bob each get a turn at a hidden coin. Bob wins if it ends as it began.",
        "penny-flip",
    ),
    "ewl": (
        "Entangled games",
        "Each player acts on one qubit of an entangled state, in the scheme of Eisert, Wilkens "
        "and Lewenstein.",
        "entangled-games",
    ),
    "tiqtaqtoe": (
        "TiqTaqToe with bases",
        "Noughts and crosses, where a piece can be in two places and a basis decides whose it is.",
        "tiqtaqtoe",
    ),
}


class Framing:
    """With a prompt, the game's state is saved as any step's is. With none, the address has it."""

    def __init__(self, screen: Screen, game: str, task: Answerable, name: StepName) -> None:
        self._game, self.task = game, task
        self.step = LessonStep(screen, task, name) if name.words else None

    def actions(self) -> Actions:
        return self.step.actions() if self.step else {}

    def address(self) -> Query:
        return {"view": "games", "game": self._game, "state": "~".join(self.task.answer or ())}

    def around(self, *content: Content) -> Markup:
        body = tag("div.frame", tag("div.side-game", content))
        if self.step:
            return self.step.card("Play", body)
        return tag("div", heading(*ABOUT[self._game][:2]), body)
