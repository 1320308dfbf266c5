"""Large boards: the picture, its file, and long searches."""

from PIL import Image

LONG_SEARCH = "#v1/large?rows=256&cols=256&seconds=30"


def presses_in(image, rows, cols):
    """Each row of the picture as an integer with a bit for each cell."""
    pixels = image.convert("L").resize((cols, rows), Image.NEAREST).tobytes()
    digits = pixels.translate(b"0" * 128 + b"1" * 128)
    return [int(digits[start : start + cols], 2) for start in range(0, len(digits), cols)]


def check_saved_picture(page, folder, rows, cols):
    file = folder / f"lightsout-{rows}x{cols}.png"
    page.download("#save", file)
    with Image.open(file) as image:
        assert max(image.size) >= 1000
        presses = presses_in(image, rows, cols)
    all_on = 2**cols - 1
    for above, row, below in zip([0] + presses, presses, presses[1:] + [0]):
        assert (above ^ below ^ row ^ row << 1 ^ row >> 1) & all_on == all_on
    count = sum(bin(row).count("1") for row in presses)
    assert page.text("#headline") == f"Solvable in {count:,} presses"


def test_the_saved_picture_solves_the_board(direct_page, tmp_path):
    direct_page.open("#v1/large")
    assert direct_page.one("#picture").is_displayed()
    check_saved_picture(direct_page, tmp_path, 1000, 1000)
    direct_page.type('#large-settings [name="rows"]', 19)
    direct_page.type('#large-settings [name="cols"]', 30)
    direct_page.click("#large-settings button")
    check_saved_picture(direct_page, tmp_path, 19, 30)
    direct_page.click('#zoom [value="8"]')
    assert direct_page.one("#picture").size["width"] == 240


def test_an_unproved_answer_says_so(page):
    page.open("#v1/large?rows=256&cols=256&seconds=0")
    assert "Not proved shortest" in page.text("#explanation")
    assert page.text("#facts dd sup") == "144"


def test_leaving_drops_a_search(page):
    page.load(LONG_SEARCH)
    page.wait(page.one("#progress").is_displayed)
    page.one("#to-ring").click()
    page.expect("#headline", "Solvable in 8 presses")
    assert not page.one("#progress").is_displayed() and page.text("#problem") == ""


def test_a_long_search_shows_progress_and_can_be_cancelled(page):
    page.load(LONG_SEARCH)
    page.wait(page.one("#progress progress").is_displayed)
    page.wait(lambda: page.text("#best"))
    bound, best = (int(text.replace(",", "")) for text in page.contents("#gap b"))
    assert 0 <= bound < best < 256 * 256
    page.click("#cancel")
    assert page.text("#headline") == "Cancelled"
    assert not page.one("#progress").is_displayed() and not page.one("#save").is_enabled()
    assert page.focus().text == "Try again"
    page.click("#to-ring")
    page.expect("#headline", "Solvable")
    page.one("#to-large").click()
    page.expect("#headline", "Cancelled")
    page.one("#retry").click()
    page.expect("#headline", "Searching")


def test_an_unsolvable_board_is_not_said_to_go_out(direct_page):
    direct_page.open("#v1/large?rows=5&cols=5&pattern=0_1,0_-1,1_0,-1_0")
    assert direct_page.text("#headline") == "No solution"
    assert direct_page.text("#picture-caption") == "Every light starts on."
