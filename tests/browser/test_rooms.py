from random import Random

from playwright.sync_api import expect

from qwars_widgets.game.presets import preset_setup
from qwars_widgets.game.state import Game
from tests.browser.driving import (
    CLASSIC,
    centre,
    enter,
    fits_the_screen,
    pixels,
    press,
    record,
    repainted,
    status,
)

KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(...details) { super(...details); window.socket = this; }
}"""


def test_a_whole_game_between_two_browsers_with_a_reload_in_the_middle(app, visit):
    host = visit(app.url + CLASSIC)
    press(host, "Invite a player")
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    link = host.get_by_role("link", name="?room=").inner_text()
    assert link.startswith(f"{app.url}/?room=")
    guest = visit(link, phone=True)
    expect(status(guest)).to_contain_text("Wait for your turn")
    expect(host.get_by_role("img", name="QR code")).to_be_hidden()
    assert fits_the_screen(guest)

    enter(guest, "H c2")
    expect(status(guest)).to_have_text("It is Left’s turn, and you play Right.")
    empty = pixels(guest)
    host.mouse.dblclick(*centre(host, "a0"))
    expect(status(guest)).to_contain_text("Your turn")
    repainted(guest, empty)
    # Right sees the board from its own side, where the nearest column is the last.
    guest.touchscreen.tap(*centre(guest, "a1"))
    expect(record(host)).to_have_text(["Left: H a0", "Right: H e1"])

    game, random = Game.start(preset_setup("classic")).play("H a0").play("H e1"), Random(9)
    while not game.over:
        if len(game.record) == 7:
            guest.goto("about:blank")
            expect(host.get_by_text("Player 2 is away")).to_be_visible()
            guest.add_init_script(KEEP_SOCKET)
            guest.goto(link)
            expect(host.get_by_text("Player 2 is away")).to_be_hidden()
        if len(game.record) == 8:
            host.reload()
        for page in (host, guest):
            expect(record(page)).to_have_count(len(game.record))
        move = random.choice(game.legal_moves())
        # A connection that fails loses what was on its way.
        if failing := len(game.record) == 10:
            guest.evaluate("socket.onmessage = null")
        enter((host, guest)[game.mover], str(move))
        if failing:
            expect(record(host)).to_have_count(11)
            guest.evaluate("socket.close(4000)")
        game = game.play(move).after_forced_passes()

    assert len(game.record) > 11
    for page in (host, guest):
        expect(record(page)).to_have_text([f"{side}: {move}" for side, move in game.record])
        expect(status(page)).to_contain_text(
            "A draw" if game.winner is None else f"{game.winner} wins"
        )
    press(host, "Rematch")
    press(guest, "Accept")
    expect(status(guest)).to_contain_text("Left to move. Your turn.")
    expect(record(host)).to_have_count(0)
