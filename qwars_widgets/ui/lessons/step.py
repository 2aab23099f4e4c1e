"""What every step of a lesson shares: its answer is saved, and is there again after a reload."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from weakref import WeakKeyDictionary

from markupsafe import Markup

from ...activities.answerable import Answerable
from ...content.step_names import StepName, digest
from ...markup.prose import prose
from ...markup.tags import Content, join, tag
from ...progress.learner import Learner
from ..core.screen import Actions, Event, Part, Screen

# While saving fails, one step of a lesson says so.
_warning: "WeakKeyDictionary[Learner, LessonStep]" = WeakKeyDictionary()


def step_card(kind: str, prompt: str, *body: Content, done: bool) -> Markup:
    label = tag("span.step-kind", f"✓ {kind}" if done else kind)
    look = "done" if done else ""
    return tag(f"section.lesson-step.{look}", tag("div.prompt", label, prose(prompt)), *body)


class LessonStep(Part):
    """Saves a task's answer whenever it changes. `restored` is called when a saved one is back.

    Make it after the screen's board, so that a move is painted before it is saved.
    """

    def __init__(
        self,
        screen: Screen,
        task: Answerable,
        name: StepName,
        restored: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(screen)
        self._task, self.name, self._restored = task, name, restored
        self._known = task.answer, task.done
        self._greeted = False

    def actions(self) -> Actions:
        return {"hello": self._hello}

    @cached_property
    def _content(self) -> str:
        return digest(self._task.content)

    @property
    def _item(self) -> str:
        return self.name.key + self._content

    @property
    def _settled(self) -> bool:
        """Whether it is too late to bring back an earlier answer."""
        return self._greeted or any(each.used for each in (self.screen, *self.screen.children()))

    def update(self) -> None:
        # A computer's opening move must not replace a game that has yet to be brought back.
        if self._settled and (now := (self._task.answer, self._task.done)) != self._known:
            self._known = now
            self._save()

    def begun(self) -> None:
        """Note that the step has been started, though there is no answer to keep."""
        if self._item not in (learner := self.screen.host.learner).answers:
            learner.keep_answer(self._item, [], done=False)

    def _save(self) -> None:
        if (answer := self._task.answer) is not None:
            self.screen.host.learner.keep_answer(self._item, answer, done=self._task.done)
            self._warn_of_trouble()

    def _hello(self, event: Event) -> None:
        """The page has painted its boards, and says whose it is. What was done meanwhile wins."""
        screen, task = self.screen, self._task
        screen.host.identify(event.get("token"))
        answers = screen.host.learner.answers
        saved = next(filter(None, (answers.get(k + self._content) for k in self.name.keys)), None)
        if saved and not self._settled:
            with suppress(ValueError):
                task.restore(list(saved.parts))
                self._restored()
                self._known = task.answer, task.done
                # It may be judged more kindly than it was, or have been given an id since.
                if (task.done and not saved.done) or self._item not in answers:
                    done = task.done or saved.done
                    screen.host.learner.keep_answer(self._item, saved.parts, done=done)
        self._greeted = True
        self._warn_of_trouble()

    def _warn_of_trouble(self) -> None:
        """A cell that is run again takes the warning over from its earlier self."""
        learner = self.screen.host.learner
        before = _warning.get(learner)
        if not learner.progress.problem:
            _warning.pop(learner, None)
        elif before is None or before._item == self._item:
            _warning[learner] = self
        if before and before not in (self, _warning.get(learner)) and before.screen.page:
            before.screen.page.draw()

    def frame(self, body: Content) -> Markup:
        """The step's HTML, with the mark that has the page say hello."""
        learner = self.screen.host.learner
        problem = learner.progress.problem if _warning.get(learner) is self else None
        warning = tag("p.note.warning", problem) if problem else None
        return join(tag("div", warning, data_step=True, aria_live="polite"), body)

    def card(self, kind: str, *body: Content) -> Markup:
        return self.frame(step_card(kind, self.name.words, *body, done=self._task.done))

    def report_wrong(self) -> None:
        """Tell the student's classes of the answer, unless it is right or was just told."""
        answer = self._task.answer
        if answer and not self._task.done and answer != self._known[0]:
            self.screen.host.report_try(self.name.key, answer)
