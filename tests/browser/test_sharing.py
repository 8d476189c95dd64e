"""Links that carry code."""

import pytest
from playwright.sync_api import expect

from .reader import ENDLESS, FIXTURES, Cell, clipboard, go

FRAGMENT = (FIXTURES / "share-v1.txt").read_text().strip()
SHARED = 'print("θ shared?>>")'


def link_to(cell, code):
    cell.write(code)
    cell.press("Share")
    expect(cell.status).to_contain_text("Link copied")
    return clipboard(cell.page)


def test_shared_code_is_marked_and_runs_only_when_run_is_pressed(visit, page):
    code = 'n = 1  # @param {type:"slider"}\nprint("</pre><b>", n, base)'
    page.goto(link_to(Cell(visit("Cells"), "second"), code))
    guest = Cell(page, "shared")
    guest.holds(code)
    expect(page.locator(".lab-guest")).to_contain_text("Someone else’s code")
    expect(page.locator(".lab-guest")).to_be_focused()
    guest.root.get_by_role("slider").press("ArrowRight")
    Cell(page, "third").run()
    guest.reaches("idle")
    guest.shows("")
    guest.run()
    guest.shows("</pre><b> 2 2")
    assert not page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('labs:'))")


def test_a_version_1_link_opens_beside_the_readers_work(visit):
    page = visit("Cells")
    own = Cell(page, "second")
    own.write("'mine'")
    page.goto(page.url + FRAGMENT)
    Cell(page, "shared").holds(SHARED)
    own.holds("'mine'")
    page.locator(".md-nav--secondary:visible").get_by_role("link", name="Further down").click()
    page.get_by_role("button", name="Use as mine").click()
    own.holds(SHARED)
    own.shows("double is 4")
    own.press("Undo")
    own.holds("'mine'")


def test_a_reader_who_is_already_in_the_shared_cell_keeps_the_focus(visit):
    kept = """async fragment => {
      location.hash = fragment;
      await new Promise(go => addEventListener("hashchange", go));
      const run = document.querySelector("#cell-shared [data-action=run]");
      run.focus();
      await new Promise(go => setTimeout(go, 300));
      return document.activeElement === run;
    }"""
    assert visit("Cells").evaluate(kept, FRAGMENT)


def test_a_link_to_a_cell_that_is_gone_still_opens_and_dismiss_stops_it(visit):
    page = visit("Cells")
    page.goto(page.url + FRAGMENT.replace("second", "gone"))
    guest = Cell(page, "shared")
    guest.start(ENDLESS)
    guest.shows("looping")
    page.get_by_role("button", name="Dismiss").click()
    expect(guest.root).to_have_count(0)
    assert "#" not in page.url
    go(page, "Other")
    Cell(page, "own").run()


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        (FRAGMENT[:-1], "cut short"),
        (FRAGMENT[:40], "cut short"),
        (FRAGMENT.replace("share=1", "share=2"), "newer version"),
    ],
)
def test_a_bad_link_says_so_and_shows_no_code(visit, fragment, message):
    page = visit("Cells")
    page.goto(page.url + fragment)
    expect(page.locator(".lab-guest")).to_contain_text(message)
    expect(Cell(page, "shared").root).to_have_count(0)


def test_code_too_long_for_a_link_is_refused(visit):
    cell = Cell(visit("Cells"), "first")
    cell.write("#" * 30_001)
    cell.press("Share")
    expect(cell.status).to_contain_text("Too long for a link")
