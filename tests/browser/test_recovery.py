"""One recovery clears every part of the page, and long work can be seen and cancelled."""

import pytest

from test_large import LONG_SEARCH
from test_outages import UNREACHABLE, problems


def open_example(page):
    page.open("#v1/api")
    page.wait(lambda: page.all(".operation"))[0].find_element("tag name", "summary").click()
    page.wait(lambda: page.all(".example"))


@pytest.mark.served
@pytest.mark.parametrize("panel", ["#about-problem", "#ring-table-problem"])
def test_any_panels_button_mends_the_answer_too(direct_page, panel):
    page = direct_page
    page.open()
    with page.outage():
        page.click("#to-ring")
        page.wait(lambda: len(problems(page)) == 3)
    page.click(f"{panel} button")
    page.expect("#headline", "Solvable in 8 presses")
    assert problems(page) == []


@pytest.mark.served
def test_one_example_that_runs_mends_the_others(direct_page):
    page = direct_page
    open_example(page)
    first, second, third = page.all(".example .primary")[:3]
    with page.outage():
        first.click()
        second.click()
        page.wait(lambda: [UNREACHABLE in text for text in problems(page)] == [True, True])
    third.click()
    page.wait(lambda: len(page.all(".reply:not(:empty)")) == 3)
    assert problems(page) == []


def test_a_running_example_says_so_and_can_be_cancelled(page):
    open_example(page)
    page.type(".example textarea", '{"rows": 256, "cols": 256, "time_limit_ms": 30000}')
    page.click(".example .primary")
    assert page.one(".example progress").is_displayed() and "Running" in page.text(".example div")
    page.click(".example .cancel")
    assert "Cancelled." in page.text(".example div") and page.focus().text == "Run"
    assert not page.one(".example progress").is_displayed() and problems(page) == []


@pytest.mark.parametrize(
    "query, body", [("locked=[[0,0]]", '{"grid": ["010", "111", "010"]}'), ("on=@", "@@.\n@..")]
)
def test_curl_takes_brackets_and_at_signs_as_they_are(direct_page, run_curl, query, body):
    open_example(direct_page)
    direct_page.type(".example input", f"/v1/grid/solve?{query}")
    direct_page.type(".example textarea", body)
    assert run_curl(direct_page.text(".curl"))["press_count"] == 1


def test_cancel_keeps_the_best_count_and_the_bound(page):
    page.load(LONG_SEARCH)
    page.wait(lambda: page.one("#cancel").is_displayed() and page.text("#best"))
    page.click("#cancel")
    kept = page.text("#gap")
    assert page.text("#bound") and f"had {page.text('#best')} presses" in page.text("#explanation")
    page.click("#to-ring")
    page.expect("#headline", "Solvable")
    assert not page.one("#gap").is_displayed()
    page.click("#to-large")
    page.expect("#headline", "Cancelled")
    assert page.text("#gap") == kept


def test_a_body_that_is_a_list_says_so_and_is_copied_as_one_line(direct_page, run_curl):
    direct_page.open("#v1/api")
    summaries = direct_page.wait(lambda: direct_page.all(".operation > summary"))
    next(summary for summary in summaries if "/v1/merge" in summary.text).click()
    direct_page.expect(".operation[open]", "A list, in which each item has:")
    line = direct_page.text(".curl")
    assert "\n" not in line[line.index("curl") :] and run_curl(line)["missing_parts"] == [2]
