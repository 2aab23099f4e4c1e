"""Every relative link and picture in the manual leads somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def rendered(page):
    html = MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))
    return BeautifulSoup(html, "html.parser")


def anchors(page):
    """As GitHub makes them from headings."""
    headings = (h.get_text().lower() for h in rendered(page).select("h1, h2, h3, h4, h5, h6"))
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def links(page):
    for element in rendered(page).select("a, img"):
        address = urlsplit(element.get("href") or element["src"])
        if not address.scheme:
            target = page.parent / unquote(address.path) if address.path else page
            yield target.resolve(), unquote(address.fragment)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_pictures_resolve(page):
    broken = [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page)}
    files = {path.resolve() for kind in ("md", "png") for path in ROOT.glob(f"docs/**/*.{kind}")}
    assert files
    assert files - linked == set()
