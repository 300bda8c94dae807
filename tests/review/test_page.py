"""The page as a person uses it, in headless Chromium."""

import shutil
from dataclasses import replace

import pytest

from earmark.audio.decode import RATE
from earmark.cli import main
from earmark.labels.event import Event
from earmark.labels.read import read_labels
from earmark.labels.write import Format, event_lines
from earmark.review.page import Card, Page
from fixtures.recordings import save, scene

playwright = pytest.importorskip("playwright.sync_api")
MARKUP = '</script><img src=x onerror="document.title=1">,=1'


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """Offline, and failing its test on any script error or broken content policy."""
    with browser.new_context(offline=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield page
    assert not faults


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    recording = str(save(folder / "dawn <b>.wav", scene(RATE, [1, 3, 5, 7], seconds=9)))
    scores = {1: 0.7, 3: 0.9, 5: 0.2, 7: 0.6}
    events = [Event(recording, onset, onset + 0.6, MARKUP, score) for onset, score in scores.items()]
    (folder / "found.csv").write_text("".join(event_lines(events, Format.CSV)))
    assert main(["review", str(folder / "found.csv")]) == 0
    return (folder / "found.html").as_uri(), events


def saved(page):
    with page.expect_download() as download:
        page.keyboard.press("s")
    assert download.value.suggested_filename == "found-reviewed.csv"
    return read_labels(download.value.path())


def test_answers_and_the_threshold_decide_the_saved_labels(page, review):
    address, (first, best, faint, last) = review
    page.goto(address)
    for key in "yyun":
        page.keyboard.press(key)
    assert page.inner_text("#tally") == "3 of 4 reach the threshold · 1 confirmed · 1 rejected"
    labels = saved(page)
    assert (labels.events, labels.rejected, labels.uncertain) == ([best], [first], [last])
    page.fill("#threshold", "0.1")
    assert saved(page).uncertain == [faint, last]


def test_answers_outlive_a_closed_page(page, review):
    page.goto(review[0])
    page.locator("#events .rejected").first.click()
    again = page.context.new_page()
    again.goto(review[0])
    assert again.inner_text("#tally").endswith("0 confirmed · 1 rejected")
    assert again.inner_text("[aria-current=true] .score") == "0.70"


def test_an_event_is_seen_and_heard_with_its_context_and_its_names_stay_text(page, review):
    page.goto(review[0])
    page.locator("#events .play").first.click()
    page.evaluate("new Promise((done) => { player.onended = done; })")
    assert page.evaluate("player.duration") == pytest.approx(1.2, abs=0.15)
    assert page.evaluate("[...document.images].map((image) => image.naturalHeight)") == [64] * 4
    assert page.locator("#events .label").first.text_content() == MARKUP
    assert page.title() == "Review of found.csv"


def test_nothing_spills_off_a_phones_screen(page, review):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(review[0])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_five_thousand_events_cost_one_page_of_cards(page, tmp_path):
    card = Card.of(Event("a.wav", 1, 1.6, "trill"), 0.7, scene(RATE)[11_200:30_400], RATE)
    events = [Event("a.wav", at, at + 0.6, "trill", at * 37 % 5000 / 5000) for at in range(5000)]
    cards = [replace(card, event=event, start=event.onset - 0.3, end=event.offset + 0.3) for event in events]
    (tmp_path / "many.html").write_text(
        "".join(Page("found.csv", cards, [card], {"a.wav": 5001}).html()), "utf-8"
    )
    page.goto((tmp_path / "many.html").as_uri())
    page.click("#later")
    page.keyboard.press("y")
    assert page.inner_text("#tally") == "2,500 of 5,000 reach the threshold · 1 confirmed · 0 rejected"
    assert page.inner_text("#showing") == "Events 25–48 of 5,000"
    assert (page.locator("#events article").count(), page.locator("#examples article").count()) == (24, 1)
    page.click("#timeline", position={"x": 30, "y": 89})
    assert float(page.inner_text("[aria-current=true] .score")) < 0.1
