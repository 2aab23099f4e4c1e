"""Building HTML. Plain strings are always escaped, so users' text stays text."""

from collections.abc import Iterable
from urllib.parse import urlencode

from markupsafe import Markup, escape

from .prose import prose

Content = str | Iterable["Content"] | None


def join(*content: Content) -> Markup:
    parts = (escape(c) if isinstance(c, str) else join(*c) for c in content if c is not None)
    return Markup("".join(parts))


def tag(spec: str, *content: Content, **attributes: object) -> Markup:
    """An element. The spec is its name and classes, which all get the prefix `qw-`.

    >>> print(tag("p.note", "1 < 2", data_kind="a", hidden=False))
    <p class="qw-note" data-kind="a">1 &lt; 2</p>
    """
    name, *classes = spec.split(".")
    pairs = {"class": " ".join(f"qw-{c}" for c in classes if c) or None, **attributes}
    written = "".join(
        f' {key.replace("_", "-")}="{"" if value is True else escape(value)}"'
        for key, value in pairs.items()
        if value is not None and value is not False
    )
    closing = "" if name == "input" else f"</{name}>"
    return Markup(f"<{name}{written}>{join(*content)}{closing}")


def button(label: Content, action: str, look: str = "", **attributes: object) -> Markup:
    """A button that calls its panel's `_do_<action>`."""
    return tag(f"button.button.{look}", label, type="button", data_do=action, **attributes)


def switch(label: str, name: str, on: bool) -> Markup:
    """A checkbox for one of the display options."""
    box = tag("input", type="checkbox", data_do="option", name=name, checked=on)
    return tag("label.switch", box, label)


def text_entry(label: str, action: str, placeholder: str, submit: str) -> Markup:
    """A labelled text box. Enter sends it."""
    box = tag(
        "input",
        type="text",
        name="text",
        placeholder=placeholder,
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        maxlength=300,
    )
    return tag("form.entry", tag("label", label, box), tag("button.button", submit), data_do=action)


def upload(label: str, action: str, accept: str) -> Markup:
    """A button that sends a file."""
    return tag(
        "label.button.upload", label, tag("input", type="file", accept=accept, data_do=action)
    )


def copy_link(href: str, look: str = "link") -> Markup:
    """A button that copies the full address of one of the app's views."""
    return tag(f"button.{look}", "Copy link", type="button", data_copy=href)


def field(label: str, name: str, value: str, placeholder: str = "") -> Markup:
    """A form's text box, under its label."""
    box = tag(
        "input", type="text", name=name, value=value, placeholder=placeholder, spellcheck="false"
    )
    return tag("label.field", tag("span", label), box)


def fold(summary: str, *content: Content, opened: bool = False) -> Markup:
    return tag("details.rules", tag("summary", summary), tag("div.stack", content), open=opened)


def heading(title: str, words: str, *more: Content) -> Markup:
    return tag("header.heading", tag("h1", title), tag("p", words), more)


def card(href: str, picture: Content, title: str, words: Content, *more: Content) -> Markup:
    figure = tag("span.picture", picture, aria_hidden="true")
    return tag("a.card", figure, tag("b", title), tag("span", words), more, href=href)


def address(**query: str) -> str:
    """A link to one of the app's views."""
    return "?" + urlencode(query, safe=",")


def art(svg: str) -> Markup:
    """One of our own drawings."""
    return Markup(svg)


def lesson_step(kind: str, prompt: str, *body: Content, done: bool) -> Markup:
    """The card around one step of a lesson."""
    label = tag("span.step-kind", f"✓ {kind}" if done else kind)
    return tag(
        f"section.lesson-step.{'done' * done}", tag("div.prompt", label, prose(prompt)), *body
    )
