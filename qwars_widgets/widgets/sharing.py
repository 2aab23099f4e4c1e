"""A link, a short code and a QR code that bring someone else to a view."""

import os
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

import segno
from markupsafe import Markup

from ..markup.tags import address, art, copy_link, tag
from ..store.codes import spaced

PUBLIC_VARIABLE = "QWARS_PUBLIC_URL"
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def share_link(key: str, code: str, page: str = "") -> str:
    """`page` is the page's own address, which serves where the server knows no better."""
    return urljoin(page, os.environ.get(PUBLIC_VARIABLE, "")) + address(**{key: code})


def sharing(key: str, code: str, page: str = "") -> Markup:
    """The ways to reach `?key=code`. A `Watching` panel has the page's address as `_page`."""
    link = share_link(key, code, page)
    host = urlsplit(link).hostname
    local = [
        "This link works on this machine only. For others to join, start the app with ",
        tag("code", "qwars --lan"),
        ".",
    ]
    words = tag(
        "div.stack",
        tag("p", "Code ", tag("b.short-code", spaced(code))),
        tag("a.shared-link", link, href=link),
        tag("div.row", copy_link(link, "button")),
        tag("small", local) if host in _THIS_MACHINE else None,
    )
    picture = tag("div.qr", art(_qr(link)), role="img", aria_label="QR code") if host else None
    return tag("div.sharing", words, picture)


@lru_cache(maxsize=4)
def _qr(link: str) -> str:
    return str(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
