"""Writing an exercise on a board, while the checker looks on."""

from concurrent.futures import Future
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath

from markupsafe import Markup

from ..content.any_circuit import open_study
from ..drawing.scene import Scene, can_draw, check_drawable
from ..engine.circuit import Circuit
from ..engine.codes import Code
from ..engine.errors import QwarsError
from ..engine.gates import GATES, Gate
from ..engine.propagation import Trail
from ..exercises.checking import Verdict, check_exercise
from ..exercises.draft_fields import WORDS
from ..exercises.drafts import Draft
from ..exercises.exercise import Exercise
from ..exercises.scenes import opening_scene
from ..exercises.templates import exercise_template
from ..formats.edits import edit
from ..formats.file_writing import safe_name
from ..formats.files import FileError, decode, read_bytes
from ..formats.toml.board_files import Study
from ..game.hand import Hand
from ..markup.tags import Content, button, fold, tag, upload
from ..search.budget import Budget, OutOfTimeError
from .author_form import GOALS, as_read, controls, findings
from .benches import exercise_table
from .circuit_tools import EVERY_GATE, circuit_box, gate_tools, size_buttons
from .exercise_table import Setting
from .fault_words import code_facts, tool_button
from .history import History
from .panel import Event, Panel, slot, uploaded
from .step import Step
from .thinking import in_background
from .visit import Opened, Query, Visit
from .workbench import Workbench

_CHECK_SECONDS = 15
_NEW = "exercise.toml"


def _question(exercise: Exercise) -> Exercise:
    """All that a verdict depends on, so that new words start no new search."""
    return Exercise(
        exercise.terrain, exercise.goal, exercise.hand, exercise.rules, par=exercise.par
    )


class Author(Workbench[Draft], Step):
    """An editor for an exercise file, which keeps its comments. It never writes to `path`.

    >>> Author().text
    '# Check this file with `qwars check`...'
    """

    def __init__(self, path: str | PathLike[str] | None = None) -> None:
        if path is None:
            draft = Draft(_NEW, exercise_template("pattern", "My exercise"))
        else:
            file = Path(path)
            draft = Draft(file.name, decode(str(file), read_bytes(file)), file.parent)
        super().__init__(History(draft))
        self._name, self._opened = "the author's draft", "" if path is None else draft.text
        self._tool: str | None = None  # "lock" or "erase", unless a gate is in hand
        self._checking: tuple[Exercise, Future[Verdict]] | None = None
        self._trial: Panel | None = None
        self._edition = 0
        self._typing: Draft | None = None
        self._changed(played=False)

    @property
    def text(self) -> str:
        """The file as it now stands."""
        return self._draft.text

    @property
    def _draft(self) -> Draft:
        return self._history.now

    @property
    def _circuit(self) -> Circuit:
        if isinstance(circuit := self._draft.circuit, FileError):
            raise QwarsError("Mend the board in the file below, or open another circuit.")
        return circuit

    def _content(self) -> object:
        return self._opened

    def _answer(self) -> list[str]:
        return [self._draft.name, self._draft.text]

    def _restore(self, answer: list[str]) -> None:
        name, text = answer
        self._take(Draft(name, text, self._draft.folder))

    @property
    def _done(self) -> bool:
        return False

    def _scene_of(self, draft: Draft) -> Scene:
        if isinstance(draft.exercise, Exercise):
            try:
                return replace(opening_scene(draft.exercise), ledger=False)
            except QwarsError:
                pass
        drawable = isinstance(draft.circuit, Circuit) and can_draw(draft.circuit)
        return Scene(self._circuit if drawable else Circuit(1, 1))

    def _edited(self, move: str) -> Circuit:
        study = edit(Study(self._circuit), move)
        if study.errors:
            raise QwarsError("Armies and faults go in the goal’s fields. Move changes the board.")
        check_drawable(study.circuit)
        return study.circuit

    def _after(self, move: str) -> Draft:
        return self._draft.with_circuit(self._edited(move))

    def _check(self, move: str) -> None:
        self._edited(move)

    def _preview(self, move: str) -> tuple[Trail, ...]:
        return self._scene().trails

    def _hand(self) -> Hand:
        return EVERY_GATE

    @property
    def _gate(self) -> Gate | None:
        return None if self._tool else self._picked or GATES["H"]

    def _take(self, draft: Draft) -> None:
        self._history.add(draft)
        self._settle(played=True)

    def _changed(self, *, played: bool) -> None:
        """The form is drawn afresh, since the change didn't come from it."""
        self._typed, self._edition = self._draft.form(), self._edition + 1
        self._recheck()

    def _recheck(self) -> None:
        exercise = self._draft.exercise
        question = _question(exercise) if isinstance(exercise, Exercise) else None
        if question != (self._checking and self._checking[0]):
            self._checking = None
            if question:
                self._checking = question, in_background(self, lambda: self._verdict_on(question))
        self._refresh()

    def _verdict_on(self, question: Exercise) -> Verdict:
        def give_up_if_outdated(_positions: int, _seconds: float) -> None:
            if not self._checking or self._checking[0] is not question:
                raise OutOfTimeError

        return check_exercise(question, Budget(_CHECK_SECONDS, give_up_if_outdated))

    def _do_nudged(self, _event: Event) -> None:
        self._refresh()

    def _do_fields(self, event: Event) -> None:
        names = [name for name in event["names"].split() if name in self._typed]
        typed = {n: str(event.get(n, "")) for n in names if event.get(n, "") != self._typed[n]}
        before, draft = self._draft, self._draft.with_form(typed)
        if draft.goal_fields != before.goal_fields:
            self._take(draft)
            return
        self._typed |= typed
        # Typing is one step of the history, until something else is changed.
        if self._typing is before:
            self._history.past.pop()
        self._history.add(draft)
        self._typing = draft
        self._halt(0)
        self._recheck()

    def _do_kind(self, event: Event) -> None:
        if event["value"] in GOALS:
            self._take(self._draft.with_kind(event["value"]).without_template_words())

    def _do_template(self, event: Event) -> None:
        if event["value"] in GOALS:
            self._take(Draft(_NEW, exercise_template(event["value"], "My exercise")))

    def _do_source(self, event: Event) -> None:
        self._take(replace(self._draft, text=decode(self._draft.name, event["source"].encode())))

    def _do_load(self, event: Event) -> None:
        self._open(*uploaded(event))

    def _do_paste(self, event: Event) -> None:
        self._open("pasted text", event["circuit"].encode(errors="replace"))

    def _open(self, name: str, content: bytes) -> None:
        """An exercise takes the draft's place, and any other circuit takes its board's."""
        text = decode(name, content)
        if "[goal]" in text or "goal.kind" in text or "\ngoal" in text:
            self._take(Draft(name if name.lower().endswith(".toml") else _NEW, text))
        else:
            check_drawable(circuit := open_study(name, content).circuit)
            self._take(self._draft.with_circuit(circuit).without_template_words())
        self.send({"do": "look", "at": ".qw-toolbar", "rewind": True})

    def _do_download(self, _event: Event) -> None:
        draft = self._draft
        stem = (
            safe_name(str(draft.value(("title",)) or ""))
            if draft.name == _NEW
            else PurePath(draft.name).stem
        )
        self._download(f"{stem}.toml", draft.text)

    def _do_try(self, _event: Event) -> None:
        if self._trial:
            self._trial.close()
            self._trial = None
        elif isinstance(exercise := self._draft.exercise, Exercise):
            self._trial = exercise_table(exercise, Setting(exercise.title), self._options)
        self._refresh()

    def _do_pick(self, event: Event) -> None:
        self._tool = None
        super()._do_pick(event)

    def _do_tool(self, event: Event) -> None:
        self._tool, self._anchor = "lock" if event["value"] == "lock" else "erase", None
        self._refresh()

    def _do_edit(self, event: Event) -> None:
        self._play(event["value"])

    def _do_drop(self, event: Event) -> None:
        if self._tool and (cell := self._cell(event["cell"])):
            unlocks = self._tool == "lock" or cell in self._circuit.blocked
            self._play(f"lock {cell}" if unlocks else f"-{cell}")
        else:
            super()._do_drop(event)

    def _verdict(self) -> Markup:
        draft = self._draft
        if isinstance(draft.exercise, FileError):
            causes = [text.split(": ", 1)[-1] for _, text in draft.exercise.mistakes]
            return self._status(" ".join(causes), "bad")
        if not self._checking or not self._checking[1].done():
            return self._status("Checking…")
        try:
            verdict = self._checking[1].result()
        except QwarsError as refusal:
            return self._status(str(refusal), "bad")
        if verdict.flaws:
            advice = " Lock some cells, or run qwars check with more time." * verdict.cut_short
            return self._status(" ".join(flaw.cause for flaw in verdict.flaws) + advice, "bad")
        return self._status(findings(draft.exercise, verdict), "good")

    def _form(self, fields: Content, names: list[str]) -> Markup:
        listing = tag("input", type="hidden", name="names", value=" ".join(names))
        return tag(
            "form.grid",
            listing,
            fields,
            data_edit="fields",
            data_do="fields",
            data_key=self._edition,
        )

    def _editor(self) -> Markup:
        draft = self._draft
        tools = [
            tool_button(name, name.title(), name.title(), self._tool) for name in ("lock", "erase")
        ]
        toolbar = tag(
            "div.toolbar", tag("div.tools", tools), gate_tools(self._gate, self._options.symbols)
        )
        advice = {"lock": "Pick a cell to lock or unlock.", "erase": "Pick a gate to remove."}
        words = [
            tag(
                "section.card",
                tag("h3", "Words"),
                self._form(controls(WORDS, self._typed), [f.name for f in WORDS]),
            ),
            tag(
                "section.card.stack",
                tag("h3", "As students see them"),
                as_read(draft.exercise) if isinstance(draft.exercise, Exercise) else None,
            ),
        ]
        main = [
            toolbar,
            self._stage(editable=True, zoomed=True),
            tag("div.row.spread", self._zoom_buttons(), size_buttons()),
            tag("p.help", advice.get(self._tool or "") or self._placing_words()),
            code_facts(self._scene().circuit, Code(1)),
            self._move_box(),
            tag("small", "Move also takes “detector f4”, “drop detector 0” and “insert c”."),
            self._switches("preview", "symbols"),
        ]
        kinds = (
            button(label, "kind", "chip", value=kind, aria_pressed=str(kind == draft.kind).lower())
            for kind, label in GOALS.items()
        )
        fields = draft.goal_fields
        side = [
            self._verdict(),
            tag("section.menu", tag("h3", "Goal"), tag("div.outcomes", kinds)),
            self._form(controls(fields, self._typed), [field.name for field in fields]),
        ]
        templates = (button(label, "template", "chip", value=kind) for kind, label in GOALS.items())
        source = tag(
            "textarea",
            draft.text,
            name="source",
            rows=16,
            spellcheck="false",
            aria_label="The file’s text",
        )
        folds = [
            fold("Paste a circuit", circuit_box()),
            fold("Start from an example", tag("div.outcomes", templates)),
            fold(
                "The file",
                tag(
                    "form.stack",
                    source,
                    tag("div.row", tag("button.button", "Apply")),
                    data_do="source",
                    data_key=hash(draft.text),
                ),
            ),
        ]
        return tag(
            "div",
            self._table(main, side, "wide"),
            tag("div.folds", words),
            tag("div.folds", folds),
            hidden=bool(self._trial),
        )

    def _render(self) -> Markup:
        usable = isinstance(self._draft.exercise, Exercise)
        actions = tag(
            "div.row.centred.actions",
            upload("Open an exercise or circuit", "load", ".toml,.stim,.qasm,.txt"),
            button(
                "Back to editing" if self._trial else "Try it as a student",
                "try",
                disabled=not usable,
            ),
            button("Download", "download", "primary"),
        )
        return tag(
            "div.author",
            actions,
            self._editor(),
            tag("div", slot(self._trial) if self._trial else None),
        )


def open_view(query: Query, _visit: Visit) -> Opened:
    return Author(), query
