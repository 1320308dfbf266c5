"""Packs, and files of many levels."""

import json

from page import PHONE
from test_paste import enter, load, paste

FILE = "Cross\n010\n111\n010\n\n<b>Broken</b>\n10\n\nSlip\n01\n1x\n\nPair\n11\n"
PACK = '#pack [name="{}"]'.format


def listed(page):
    return list(zip(page.contents("#level-list b"), page.contents("#level-list span")))


def test_a_pack_is_stepped_through_and_outlasts_a_reload(page):
    page.open()
    page.design()
    for name, value in dict(count=3, min_presses=2, max_presses=4).items():
        page.type(PACK(name), value)
    page.click("#pack button")
    page.keys("n")
    for presses in 3, 4:
        page.click("#next-level")
        assert page.text("#headline") == f"Solvable in {presses} presses"
    page.open(page.link())
    assert page.text("#levels-place") == "3 of 3"
    page.click("#level-list input")
    assert (page.text("#tally"), page.text("#headline")) == ("1 press", "Solvable in 1 press")
    page.click("#close-levels")
    page.open()
    assert listed(page) == [] and page.one("#earlier-levels").is_displayed()


def test_a_downloaded_pack_is_the_apis_input_and_pastes_back(direct_page, service, tmp_path):
    page = direct_page
    rules = "pattern=knight&wrap=mobius&tiles=a../...&legend=x&states=3&target=010/002"
    page.open(f"#v1/grid?board=000/000&{rules}&holes=1-0&ignored=0-0&costs=1,2,3/4,5,6")
    page.design()
    page.type(PACK("count"), 4)
    page.click("#pack button")
    before, first, file = listed(page), page.link(), tmp_path / "lightsout-levels.jsonl"
    page.download("#download-levels", file)
    results = service.post("/v1/grid/solve?many=true", file.read_text()).json["results"]
    assert [(r["id"], r["body"]["press_count"]) for r in results] == [
        (title, int(presses.split()[0])) for title, presses in before
    ]
    page.click("#close-levels")
    page.open()
    file.write_text(file.read_text(), encoding="utf-16")
    page.click("#open-paste")
    page.one('[name="file"]').send_keys(str(file))
    page.expect("#paste-summary", "Read 4 levels.")
    assert load(page) is None and page.link() == first
    page.wait(lambda: listed(page) == before)


def test_a_pack_from_the_api_can_be_pasted(direct_page, service):
    pack = service.ask("grid/generate", rows=3, cols=4, count=2, seed=1, format="strings")
    direct_page.open()
    assert paste(direct_page, json.dumps(pack)) is None
    direct_page.click("#next-level")
    assert direct_page.board() == "".join(pack["levels"][1]["puzzle"]["grid"])


def test_too_large_a_pack_offers_what_there_is(direct_page):
    direct_page.open("#v1/grid?board=00/00")
    direct_page.expected_failures.append("status of 422")
    direct_page.design()
    direct_page.click("#pack button")
    assert direct_page.text("#retry") == "Try 5 levels"
    direct_page.click("#retry")
    assert len(listed(direct_page)) == 5


def test_unsolvable_levels_are_marked_and_repaired_in_place(page):
    page.open()
    enter(page, FILE)
    page.expect("#paste-summary", "Read 3 levels; 1 will be left out.")
    assert page.text("#paste-problem").startswith("Slip. Row 2, column 2: ")
    page.click("#paste .primary")
    marked = [("Cross", "1 press"), ("<b>Broken</b>", "✕ no solution"), ("Pair", "1 press")]
    page.wait(lambda: listed(page) == marked)
    page.click("#next-level")
    assert page.text("#levels-place") == "2 of 3; 1 with no solution"
    page.click("#repair")
    assert page.text("#levels-place") == "2 of 3"
    page.click("#undo-edit")
    assert listed(page) == marked


def test_each_level_has_its_own_edits_and_a_list_can_be_brought_back(page):
    page.open()
    assert paste(page, "First\n010\n111\n010\n\nSecond\n11\n11") is None
    page.press(0)
    page.tool("draw")
    page.press(8)
    page.click("#next-level")
    assert page.one("#undo-edit").get_attribute("aria-disabled") == "true"
    page.click("#close-levels")
    page.click("#earlier-levels")
    assert page.board() == "010111011"
    page.click("#undo-edit")
    assert (page.board(), page.text("#levels-place")) == ("100011010", "1 of 2")


def test_a_phone_shows_the_board_and_next_together(direct_page):
    direct_page.emulate(PHONE)
    direct_page.open()
    direct_page.design()
    direct_page.click("#pack button")
    direct_page.click("#next-level")
    assert direct_page.in_view(".light") and direct_page.in_view("#next-level")
