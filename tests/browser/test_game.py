"""The manual's game, docs/game.html, with the package beside it as the site has it."""

import json
from urllib.request import urlopen

import pytest

LIGHTS = (
    "return [...document.querySelectorAll('#board button')].map((b) => +(b.ariaPressed == 'true'))"
)


@pytest.fixture
def open_on(site_page):
    """Opens the game with the browser's clock stopped at a moment."""

    def open_game(moment):
        source = f"Date = class extends Date {{ constructor() {{ super('{moment}'); }} }}"
        clock = site_page.devtools("Page.addScriptToEvaluateOnNewDocument", source=source)
        site_page.load("game.html")
        site_page.devtools("Page.removeScriptToEvaluateOnNewDocument", **clock)
        site_page.expect("#status", "Presses: 0.")
        return site_page

    return open_game


def follow_hints(page):
    """Each hint must leave one press fewer to go. Gives how many it took."""
    to_go = []
    while any(page.run(LIGHTS)):
        page.click("#hint")
        [hinted] = page.wait(lambda: page.all(".hint"))
        to_go.append(int(page.text("#status").split()[-1].rstrip(".")))
        assert to_go[-1] == to_go[0] + 1 - len(to_go)
        hinted.click()
    return len(to_go)


def test_hints_win_in_the_fewest_presses(open_on):
    page = open_on("2030-01-02T12:00Z")
    assert follow_hints(page) == 7
    assert page.text("#status") == "Solved in 7 presses. The fewest is 7."
    assert not page.one("#hint").is_enabled()


def test_hints_go_on_from_the_players_own_moves_and_restart_undoes_them(open_on):
    page = open_on("2030-01-02T12:00Z")
    start = page.run(LIGHTS)
    for index in 0, 7, 24:
        page.all("#board button")[index].click()
    hints = follow_hints(page)
    assert page.text("#status").startswith(f"Solved in {3 + hints} presses.")
    page.click("#restart")
    assert page.run(LIGHTS) == start


@pytest.mark.parametrize("moment", ["2030-01-02T00:00Z", "2030-01-02T23:59Z", "2030-01-03T00:00Z"])
def test_the_puzzle_is_the_servers_for_that_date(open_on, service, moment):
    query = f"rows=5&cols=5&press_count=7&seed={moment[:10]}"
    with urlopen(f"{service.url}/v1/grid/generate?{query}") as reply:
        assert open_on(moment).run(LIGHTS) == sum(json.load(reply)["puzzle"]["grid"], [])
