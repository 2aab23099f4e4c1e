"""The script and the stylesheet that panels need, and how they reach the page."""

import os
from pathlib import Path

STATIC = Path(__file__).parent / "static"
# The app's server sets this for its kernels.
OWN_PAGE_VARIABLE = "QWARS_OWN_PAGE"

_IMPORT = """
const { href } = document.querySelector('link[href$="/bridge.js"]');
export default (await import(href)).default;
"""


def style() -> str:
    """The shared rules, and then each view's own."""
    sheets = [STATIC / "style.css", *sorted(STATIC.glob("views/*.css"))]
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def script_and_style() -> tuple[str, str]:
    """The app's page links to both, once. In any other host each panel brings its own copies."""
    if os.environ.get(OWN_PAGE_VARIABLE):
        return _IMPORT, ""
    return (STATIC / "bridge.js").read_text(encoding="utf-8"), style()
