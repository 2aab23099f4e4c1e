from playwright.sync_api import expect

from tests.browser.driving import fits_the_screen, pixels, press, repainted


def test_a_surface_code_is_struck_stepped_and_decoded_on_a_phone(app, visit):
    page = visit(app.url + "/?view=sandbox", phone=True)
    pixels(page)
    press(page, "Make the code")
    lattice, words = page.locator(".qw-plane").first, page.locator(".qw-commentary")
    expect(words).to_contain_text("Round 1, layer 7")
    before = pixels(lattice)
    middle = page.get_by_role("button", name="Qubit 10 at")
    middle.tap()
    expect(words).to_contain_text("Errors: X10.")
    repainted(lattice, before)
    middle.press("ArrowUp")
    expect(page.locator(":focus")).to_have_attribute("aria-label", "Qubit 3 at (3, 1)")
    page.keyboard.press("PageDown")
    expect(words).to_contain_text("Round 2, layer 1")
    page.get_by_role("button", name="Decode", exact=True).click()
    expect(page.get_by_text("No logical error remains")).to_be_visible()
    press(page, "Matching graph")
    pixels(page.locator(".qw-decoding"))
    press(page, "Circuit distance")
    expect(page.get_by_text("The circuit distance is 3.")).to_be_visible()
    assert fits_the_screen(page)
