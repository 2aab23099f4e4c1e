"""Code that is shown in full and runs when the reader asks."""

from functools import partial
from io import StringIO
from textwrap import dedent

from markupsafe import Markup

from .markup import button, lesson_step, tag
from .panel import Event, Panel


def code_block(code: str) -> Markup:
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    coloured = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True, classprefix="qw-py-"))
    return tag("pre.code", Markup(coloured), tabindex=0)


class LiveCode(Panel):
    """A lesson step that shows Python code, and what it prints when the reader runs it.

    Voila hides a notebook's own code, and importing Qiskit takes seconds; this shows the one and
    puts off the other. Only the lesson's code runs: the page can't send any.

    >>> LiveCode("Add up.", "print(1 + 1)").run()
    '2\\n'
    """

    def __init__(self, prompt: str, code: str) -> None:
        super().__init__()
        self._prompt, self._code = prompt, dedent(code).strip()
        self._output: str | None = None
        self._running = False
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
            self._output = self.run()
        except Exception as error:
            self._refusal = f"The code failed: {error!r}"
        self._running = False
        self._refresh()

    def _render(self) -> Markup:
        done = self._output is not None
        words = (
            "Running…"
            if self._running
            else "It printed this:"
            if done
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
            tag("div", tag("pre.code.printed", self._output) if done else None, aria_live="polite"),
        )
        return lesson_step("Reproduce", self._prompt, body, done=done)
