"""The shipped JupyterHub configuration, on PostgreSQL."""

import json
import os
import subprocess
from random import Random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from qwars_widgets.formats.links import game_query
from qwars_widgets.game.recipe import Recipe
from qwars_widgets.game.state import Game
from tests.browser.driving import enter, pixels, press, record, status
from tests.hub import COMMAND, PASSWORD, log_in, need_jupyterhub, running_hub
from tests.postgresql import running_postgresql
from tests.servers import eventually

ADA, BOB = "ada", "bob+1@example.org"
# Whether a request to run code is answered before the harmless one that follows it.
_RUN_CODE = """() => new Promise((resolve, reject) => {
    const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").text);
    const socket = new WebSocket(`ws://${location.host}${baseUrl}api/kernels/${kernelId}/channels`);
    const send = (msg_type, content) => socket.send(JSON.stringify({
        header: { msg_id: msg_type, msg_type, session: "test", username: "", version: "5.3" },
        parent_header: {}, metadata: {}, channel: "shell", content,
    }));
    socket.onopen = () => {
        send("execute_request", { code: "1 + 1", silent: false });
        send("kernel_info_request", {});
    };
    socket.onmessage = ({ data }) => {
        const { channel, parent_header } = JSON.parse(data);
        if (channel === "shell") resolve(parent_header.msg_id === "execute_request");
    };
    socket.onerror = () => reject(new Error("refused"));
})"""


@pytest.fixture(scope="module")
def hub(browser, tmp_path_factory):
    need_jupyterhub()
    with (
        running_postgresql() as database,
        running_hub(tmp_path_factory.mktemp("hub"), database.url, [ADA, BOB]) as served,
    ):
        yield served


@pytest.fixture
def arrive(visit):
    def arrive(url, name):
        # Logging in is all redirects and refusals, which are the hub's own business.
        page = visit(url, strict=False)
        log_in(page, name)
        return page

    return arrive


def test_two_hub_users_finish_a_game(hub, arrive):
    game, random = Game.start(Recipe(3, 2).setup(1)), Random(1)
    query = urlencode({"view": "play", **game_query(game)})
    ada = arrive(f"{hub.url}/hub/user-redirect/?{query}", ADA)
    press(ada, "Invite a player")
    link = ada.get_by_role("link", name=f"{hub.url}/hub/user-redirect/?room=").inner_text()
    bob = arrive(link, BOB)
    expect(status(bob)).to_contain_text("Wait for your turn")
    assert "/user/bob" in bob.url
    pixels(bob)

    while not game.over:
        if len(game.record) == 2:
            # Her seat follows her to another browser, and the first one's kernel is freed.
            ada.goto("about:blank")
            eventually(lambda: len(hub.kernels()) == 1)
            ada = arrive(link, ADA)
            expect(status(ada)).to_contain_text("Your turn")
        for page in (ada, bob):
            expect(record(page)).to_have_count(len(game.record))
        move = random.choice(game.legal_moves())
        enter((ada, bob)[game.mover], str(move))
        game = game.play(move).after_forced_passes()

    assert len(game.record) > 2
    for page in (ada, bob):
        expect(record(page)).to_have_text([f"{side}: {move}" for side, move in game.record])
        expect(status(page)).to_contain_text(
            "A draw" if game.winner is None else f"{game.winner} wins"
        )


def test_a_server_answers_only_its_user_and_runs_no_code(hub, arrive, visit):
    ada = arrive(f"{hub.url}/hub/user-redirect/lessons/01-soldiers", ADA)
    pixels(ada)
    home = f"{hub.url}/user/ada/"
    puzzles = ada.get_by_role("link", name="Puzzles").first
    assert puzzles.evaluate("link => link.href").startswith(home)
    assert ada.evaluate(_RUN_CODE) is False
    for route in ("lab", "api/contents", "api/terminals", "voila/files/app.ipynb"):
        assert ada.request.get(home + route).status == 404
    server = next(c for c in hub.process.children() if c.environ().get("JUPYTERHUB_USER") == ADA)
    assert server.environ()["JUPYTERHUB_API_TOKEN"] not in ada.content()
    assert "postgresql:" not in ada.content()
    assert "QWARS_HUB_PASSWORD" not in server.environ()

    kernel = json.loads(ada.locator("#jupyter-config-data").text_content())["kernelId"]
    other = visit(home, strict=False)
    assert "/hub/login" in other.url
    assert other.request.get(f"{home}api/kernels/{kernel}").status == 403
    log_in(other, BOB)
    expect(other.get_by_role("heading", name="You do not have permission")).to_be_visible()
    assert other.request.get(f"{home}api/kernels/{kernel}").status == 403
    assert other.request.get(f"{home}api/kernels/{kernel}/channels").status == 403


@pytest.mark.parametrize(
    ("database", "message"),
    [("", "Set QWARS_DATABASE to"), ("nosuch://ada:secret@/db", "QWARS_DATABASE: the database's")],
)
def test_the_hub_does_not_start_without_a_database(tmp_path, database, message):
    need_jupyterhub()
    (tmp_path / "students.txt").write_text(ADA)
    environment = {**os.environ, "QWARS_HUB_PASSWORD": PASSWORD, "QWARS_DATABASE": database}
    done = subprocess.run(
        COMMAND, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1
    assert message in done.stderr
    assert "ada:secret" not in done.stderr
