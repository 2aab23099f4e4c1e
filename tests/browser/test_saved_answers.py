from playwright.sync_api import expect

from tests.browser.driving import click_move, enter, fits_the_screen, pixels, press, record, status


def test_answers_survive_a_reload_and_count_in_the_lessons_view(app, visit):
    page = visit(app.url + "/lessons/01-soldiers")
    steps, done = page.locator(".qw-lesson-step"), page.locator(".qw-lesson-step.qw-done")
    question, muster, right, wrong, build = (
        steps.filter(has_text=words)
        for words in (
            "the weight of IYI",
            "scores 5 points",
            "An X error meets a Z gate",
            "The army XI meets ZZ",
            "Place Pauli gates",
        )
    )
    blank = pixels(build)
    enter(wrong, "XI", "Answer")
    press(question, "2 points, weight 1")
    enter(muster, "YIYZ", "Answer")
    enter(right, "-X", "Answer")
    click_move(page, "Y a2", build)
    expect(done).to_have_count(4)
    # A kernel takes one message at a time, so by its next reply the last answer has been saved.
    press(build, "Step back")
    expect(build.get_by_role("button", name="Step forward")).to_be_enabled()
    total = steps.count()

    page.reload()
    expect(done).to_have_count(4)
    expect(status(wrong)).to_contain_text("Not quite")
    expect(status(muster)).to_contain_text("YIYZ")
    expect(record(build)).to_have_text(["Y a2"])
    assert pixels(build) != blank

    page.get_by_role("navigation").get_by_role("link", name="Lessons").click()
    expect(page.locator(".qw-card", has_text="Lesson 1:")).to_contain_text(f"4 of {total} steps")
    page.set_viewport_size({"width": 360, "height": 740})
    assert fits_the_screen(page)
    page.get_by_role("link", name="Continue with “Lesson 1:").click()
    expect(done).to_have_count(4)
