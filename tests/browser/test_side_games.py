from playwright.sync_api import expect

from tests.browser.driving import (
    enter,
    fits_the_screen,
    pixels,
    press,
    record,
    repainted,
    status,
    type_moves,
)


def test_the_penny_flip_and_an_ewl_game(app, visit):
    page = visit(app.url + "/?view=games")
    page.get_by_role("link", name="The penny flip").click()
    for move in ("Flip it", "Leave it", "Flip it"):
        press(page, move)
    expect(status(page)).to_contain_text("He has won 3 of 3 rounds")
    press(page, "Bob")
    for turn in ("First move", "Second move"):
        page.get_by_role("group", name=turn).get_by_role("button", name="H", exact=True).click()
    expect(status(page)).to_contain_text("Whatever she does, you win.")
    page.get_by_role("link", name="More games").click()
    page.get_by_role("link", name="Entangled games").click()
    enter(page, "Q", "Strategy")
    press(page, "Everyone plays this")
    expect(status(page)).to_contain_text("Payoffs: 3, 3. In the two-parameter space this is a Nash")
    page.get_by_role("slider", name="Entanglement").fill("4")
    expect(status(page)).to_contain_text("not Nash")


def test_tiqtaqtoe_is_played_to_its_end_across_a_reload(app, visit):
    page = visit(app.url + "/?view=games&game=tiqtaqtoe&state=a~4~O", phone=True)
    empty = pixels(page)
    press(page, "Square 0")
    press(page, "Square 4")
    page.get_by_role("button", name="Superposition", exact=True).click()
    expect(record(page)).to_have_count(2)
    repainted(page, empty)
    page.wait_for_url(lambda url: url.count("~") == 4)
    page.reload()
    expect(record(page)).to_have_count(2)
    assert fits_the_screen(page)
    while True:
        expect(status(page)).not_to_contain_text("O to move")
        expect(status(page)).not_to_contain_text("O picks")
        words = status(page).inner_text()
        if "X picks" in words:
            type_moves(page, "standard")
        elif "X to move" in words:
            square = page.get_by_role("button", name=": open").first.get_attribute("value")
            type_moves(page, square)
        elif "wins" in words or "draw" in words:
            break
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
