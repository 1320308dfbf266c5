"""What only the static site does: any folder, no network, and one release after another."""

import os
import re
import shutil
import time

import pytest

from static_host import static_host
from test_grid import CROSS
from test_large import LONG_SEARCH

REGISTRATION = "navigator.serviceWorker.getRegistration()"


def install(page, url):
    """The one visit."""
    page.url = url
    page.open()
    page.wait(lambda: page.run("return navigator.serviceWorker.controller !== null"))


def caches(page):
    return page.run("return caches.keys()")


def publish_anew(site):
    """Changes the heading, and the digest as a build would."""
    index, worker = site / "index.html", site / "service-worker.js"
    index.write_text(index.read_text().replace("with proof.", "anew."))
    worker.write_text(re.sub(r'digest: "\w+"', 'digest: "next"', worker.read_text()))
    for file in index, worker:  # the host's dates are in whole seconds
        os.utime(file, (time.time() + 5,) * 2)


def fetch_update(page):
    """The state in which the new release's worker comes to rest."""
    return page.run(
        f"""return {REGISTRATION}.then(async (registration) => {{
      await registration.update();
      const worker = registration.installing ?? registration.waiting;
      if (worker.state === "installing") await new Promise((done) => (worker.onstatechange = done));
      return worker.state;
    }})"""
    )


@pytest.fixture
def host(site_files, tmp_path):
    for folder in "a", "ab":
        shutil.copytree(site_files, tmp_path / folder)
    with static_host(tmp_path) as url:
        yield url


@pytest.mark.parametrize("folder", ["", "deep/in/here/"])
def test_everything_works_after_one_visit_with_the_host_gone(
    site_page, site_files, tmp_path, folder
):
    page = site_page
    shutil.copytree(site_files, tmp_path / folder, dirs_exist_ok=True)
    with static_host(tmp_path) as url:
        install(page, url + folder)
    page.devtools("Network.clearBrowserCache")
    for entry in "", "index.html", "?from=a-friend":
        page.open(entry + CROSS)
        assert page.text("#headline") == "Solvable in 1 press"
    page.load(LONG_SEARCH)
    page.wait(lambda: page.text("#best"))
    page.load("#v1/api")
    page.wait(lambda: page.all(".operation"))
    page.load("game.html")
    page.expect("#status", "Puzzle of")


def test_a_new_release_replaces_the_old_one_in_its_own_folder(site_page, host, tmp_path):
    page = site_page
    install(page, host + "ab/")
    [neighbour] = caches(page)
    install(page, host + "a/")
    publish_anew(tmp_path / "a")
    assert fetch_update(page) == "installed"
    page.driver.refresh()
    page.wait(lambda: "anew." in page.driver.page_source)
    page.expect("#headline", "Solvable")
    assert caches(page) == [neighbour, f"lightsout {page.url} next"]


def test_a_release_with_a_file_missing_leaves_the_old_one(site_page, host, tmp_path):
    page = site_page
    install(page, host + "a/")
    publish_anew(tmp_path / "a")
    (tmp_path / "a/assets/grid.js").unlink()
    assert fetch_update(page) == "redundant"
    page.open(CROSS)
    assert page.text("#headline") == "Solvable in 1 press"
    assert page.text(".masthead p").endswith("with proof.")


def test_a_curl_line_says_that_it_needs_a_server(site_page):
    site_page.open(CROSS)
    note, command = site_page.text("#curl").split("\n")
    assert note == "# Needs a server: make run"
    assert command.startswith("curl 'http://localhost:8080/v1/grid/solve'")
