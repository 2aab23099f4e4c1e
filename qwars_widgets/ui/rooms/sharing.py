"""A link, a short code and a QR code that bring someone else to a view."""

from functools import lru_cache
from urllib.parse import urljoin, urlsplit

from markupsafe import Markup

from ...markup.tags import art, tag
from ...rooms.codes import spaced
from ..core.controls import address, copy_link
from .following import Following

_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


def sharing(following: Following, key: str, code: str) -> Markup:
    """The ways to reach `?key=code`. The page's address serves where the host knows no better."""
    app = urljoin(following.page_url, following.screen.host.shared.public_url)
    link = app + address(**{key: code})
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
    import segno

    return str(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
