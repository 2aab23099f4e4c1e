"""An author's Markdown and maths as HTML that runs no script and fetches nothing."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKED_UP = re.compile(r"[$`\\\n]|\]\(|(?<![\w)])[*_]\S|^\s*([-#>]|\d+\.) ")
# The star of a product such as Z0*Z1*Z2 is no emphasis.
_PRODUCT = re.compile(r"(\$\$.*?\$\$|\$.*?\$|`.*?`)|(?<=[0-9])\*(?=[XYZ][0-9@]|flip@)", re.DOTALL)
_MATHML = (
    "math mrow mi mn mo mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover "
    "mtable mtr mtd mstyle mpadded mphantom menclose"
)
_LOOKS = (
    "display displaystyle mathvariant stretchy fence form accent columnalign width linethickness"
)
_KETS = {r"\\ket\{([^{}]*)\}": r"|\1\\rangle", r"\\bra\{([^{}]*)\}": r"\\langle \1|"}


@lru_cache(maxsize=256)
def prose(text: str) -> Markup:
    """One paragraph comes bare, so that it can follow a label. HTML in the text stays text.

    >>> print(prose("**Z0*Z1*Z2** <b>"))
    <strong>Z0*Z1*Z2</strong> &lt;b&gt;
    """
    if not _MARKED_UP.search(text):
        return escape(text)
    guarded = _PRODUCT.sub(lambda found: found[1] or r"\*", text)
    html = _markdown().render(guarded).strip()
    alone = html.startswith("<p>") and html.index("</p>") == len(html) - len("</p>")
    return Markup(html[len("<p>") : -len("</p>")] if alone else html)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return parser.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_maths)


def _maths(source: str, options: dict[str, Any]) -> str:
    import nh3
    from latex2mathml.converter import convert

    latex = source
    for pattern, plain in _KETS.items():
        latex = re.sub(pattern, plain, latex)
    try:
        mathml = convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:
        # The converter has an error class for each kind of slip, and no common base.
        return f"<code>{escape(source)}</code>"
    return nh3.clean(mathml, tags=set(_MATHML.split()), attributes={"*": set(_LOOKS.split())})
