"""Code that is shown in full and runs when the reader asks."""

from functools import partial
from io import StringIO
from textwrap import dedent

from markupsafe import Markup

from ..engine.errors import QwarsError
from ..markup.tags import button, lesson_step, tag
from .panel import Event
from .step import Step

_RAN = ["run"]


def code_block(code: str) -> Markup:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    coloured = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True, classprefix="qw-py-"))
    return tag("pre.code", Markup(coloured), tabindex=0)


class LiveCode(Step):
    """A lesson step that shows Python code, and what it prints when the reader runs it.

    Voila hides a notebook's own code, and importing Qiskit takes seconds; this shows the one and
    puts off the other. Only the lesson's code runs: the page can't send any.

    >>> LiveCode("Add up.", "print(1 + 1)").run()
    '2\\n'
    """

    def __init__(self, prompt: str, code: str) -> None:
        super().__init__()
        self._name = self._prompt = prompt
        self._code = dedent(code).strip()
        self._output: str | None = None
        self._running = self._has_run = False
        self._refresh()

    def run(self) -> str:
        """Run the code afresh, and return what it printed."""
        printed = StringIO()
        exec(self._code, {"__name__": "lesson", "print": partial(print, file=printed)})
        return printed.getvalue()

    def _do_run(self, _event: Event) -> None:
        self._running = True
        self._refresh()
        try:
            self._output, self._has_run = self.run(), True
        except Exception as error:
            self._refusal = f"The code failed: {error!r}"
        self._running = False
        self._refresh()

    def _content(self) -> object:
        return self._code

    def _answer(self) -> list[str] | None:
        return list(_RAN) if self._has_run else None

    def _restore(self, answer: list[str]) -> None:
        """The code is not run again, so that opening a lesson never imports Qiskit."""
        if answer != _RAN:
            raise QwarsError("That is not an answer to this step.")
        self._has_run = True

    @property
    def _done(self) -> bool:
        return self._has_run

    def _render(self) -> Markup:
        shown = self._output is not None
        words = (
            "Running…"
            if self._running
            else "It printed this:"
            if shown
            else "You have run this before. Press Run to see it again."
            if self._has_run
            else "Press Run to see what it prints."
        )
        body = tag(
            "div.stack",
            code_block(self._code),
            tag(
                "div.row",
                button("Run", "run", "primary", disabled=self._running),
                self._status(words),
            ),
            tag(
                "div", tag("pre.code.printed", self._output) if shown else None, aria_live="polite"
            ),
        )
        return lesson_step("Reproduce", self._prompt, body, done=self._done)
