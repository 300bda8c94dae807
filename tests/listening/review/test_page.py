"""The page as a person uses it, in headless Chromium."""

import hashlib
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from earmark.cli import main
from earmark.listening.audio.decode import RATE
from earmark.listening.labels.event import Event
from earmark.listening.labels.read import read_labels
from earmark.listening.labels.write import Format, event_lines
from earmark.listening.review.names import relative_names
from earmark.listening.review.page import Card, Page
from fixtures.recordings import save, scene

playwright = pytest.importorskip("playwright.sync_api")
MARKUP = '</script><img src=x onerror="document.title=1">,=1'


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    folder = tmp_path_factory.mktemp("review")
    recording = str(save(folder / "dawn <b>.wav", scene(RATE, [1, 3, 5, 7], seconds=9)))
    scores = {1: 0.7, 3: 0.9, 5: 0.2, 7: 0.6}
    events = [Event(recording, onset, onset + 0.6, MARKUP, score) for onset, score in scores.items()]
    (folder / "found.csv").write_text("".join(event_lines(events, Format.CSV)))
    assert main(["review", str(folder / "found.csv")]) == 0
    name = relative_names([recording])[recording]
    return (folder / "found.html").as_uri(), [replace(event, file=name) for event in events]


@pytest.fixture
def survey(tmp_path, monkeypatch):
    """Two sites with three detections each, in the working folder. Builds a page and gives its address."""
    monkeypatch.chdir(tmp_path)
    rows = ["file,onset,offset,label,score"]
    for seed, site in enumerate(["north" * 12, "south"]):
        save(Path("audio", site, "20240501_050000.wav"), scene(RATE, [1, 3, 5], seconds=7, seed=seed))
        rows += [
            f"audio/{site}/20240501_050000.wav,{at},{at}.6,trill,0.{9 - at // 2}{5 - seed}"
            for at in (1, 3, 5)
        ]
    Path("found.csv").write_text("\n".join(rows))

    def build(*arguments):
        assert main(["review", *(arguments or ["found.csv"]), "-o", "page.html"]) == 0
        return (tmp_path / "page.html").as_uri()

    return build


def verdicts(page):
    """The first letter of each card's verdict."""
    return "".join(
        page.eval_on_selector_all("#events article", "all => all.map((c) => c.dataset.verdict[0])")
    )


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def drag(page, card, start, end):
    """Across a card's picture, between two shares of its width."""
    box = page.locator("#events figure").nth(card).bounding_box()
    page.mouse.move(box["x"] + start * box["width"], box["y"] + 48)
    page.mouse.down()
    page.mouse.move(box["x"] + end * box["width"], box["y"] + 48, steps=3)
    page.mouse.up()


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
    playwright.expect(page.locator("#events .play").first).to_have_text("▶ Play")
    assert page.evaluate("player.duration") == pytest.approx(2.4, abs=0.15)
    assert page.evaluate("[player.played.start(0), player.played.end(0)]") == pytest.approx(
        [0.6, 1.8], abs=0.3
    )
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


def test_two_tabs_keep_each_others_answers(page, survey):
    page.goto(address := survey())
    (other := page.context.new_page()).goto(address)
    press(page, "y")
    playwright.expect(other.locator("#tally")).to_contain_text("1 confirmed")
    press(other, "n")
    playwright.expect(page.locator("#tally")).to_contain_text("1 rejected")
    press(page, "y")
    other.reload()
    assert verdicts(other) == verdicts(page) == "crcuuu"


def test_the_keys_pass_over_answered_events_and_stop_at_the_end(page, survey):
    page.goto(survey())
    for card in (1, 2):
        page.locator("#events .rejected").nth(card).click()
    page.locator("#events .time").first.click()
    press(page, "yyyy")
    assert verdicts(page) == "crrccc"
    press(page, "nn")
    assert (verdicts(page), page.inner_text("#notice")) == ("crrccc", "All are answered.")


def test_the_keys_act_on_the_card_with_the_focus(page, survey):
    page.goto(survey())
    page.locator("#events .play").nth(3).focus()
    press(page, "ny")
    assert verdicts(page) == "uuurcu"


def test_answers_and_the_threshold_outlive_a_rebuild_under_other_paths(page, survey, tmp_path):
    page.goto(survey())
    page.fill("#threshold", "0.8")
    press(page, "yn")
    saved(page)
    Path("audio").rename("sound")
    Path("found.csv").write_text(Path("found.csv").read_text().replace("audio/", f"{tmp_path}/sound/"))
    page.goto(survey())
    assert (verdicts(page), page.inner_text("#level")) == ("cruuuu", "0.80")
    assert str(tmp_path) not in Path("page.html").read_text("utf-8")
    assert all(Path(file).is_file() for file in saved(page).files)


def test_answers_kept_by_the_first_release_are_taken_over(page, survey):
    address = survey()
    rows = list(event_lines(read_labels("found.csv").events, Format.CSV))[1:]
    key = hashlib.sha256("".join(rows).strip().encode()).hexdigest()[:16]
    page.goto(address)
    page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)",
        [f"earmark-{key}", json.dumps([[3, "rejected"]])],
    )
    page.reload()
    assert verdicts(page) == "uruuuu"


def test_corrections_are_saved_and_reopen(page, survey, browser):
    page.goto(survey())
    press(page, "l")
    page.keyboard.type("=sunny, wren\n")
    drag(page, 1, 0.625, 0.75)  # The clip runs from 0.1 to 2.5 s.
    page.locator("#events .confirmed").nth(1).click()
    page.locator("#events .missed").nth(1).click()
    drag(page, 1, 0.05, 0.25)
    labels = saved(page)
    assert [(e.onset, e.label, e.score) for e in labels.rejected] == [(1, "trill", 0.95)]
    assert [(e.label, e.score) for e in labels.events] == [
        ("=sunny, wren", None),
        ("trill", None),
        ("trill", 0.94),
    ]
    spans = [time for event in labels.events for time in (event.onset, event.offset)]
    assert spans == pytest.approx([1, 1.6, 0.22, 0.7, 1, 1.9], abs=0.02)
    page.reload()
    assert saved(page).events == labels.events

    shutil.copy(labels.path, "found-reviewed.csv")
    with browser.new_context() as elsewhere:
        for tab in (page, elsewhere.new_page()):
            tab.goto(survey("found-reviewed.csv"))
            assert saved(tab).path.read_text() == labels.path.read_text()


def test_the_later_of_a_saved_answer_and_the_browsers_counts(page, survey):
    page.goto(survey())
    press(page, "y")
    Path("found-reviewed.csv").write_text(saved(page).path.read_text().replace("confirmed", "rejected"))
    page.goto(survey("found-reviewed.csv"))
    assert verdicts(page) == "ruuuuu"
    os.utime("found-reviewed.csv", (1e9, 1e9))
    page.goto(survey("found-reviewed.csv"))
    assert verdicts(page) == "cuuuuu"


def test_one_recording_can_be_shown_alone(page, survey):
    page.goto(survey())
    page.select_option("#recording", "audio/south/20240501_050000.wav")
    assert page.locator("#events .folder").all_text_contents() == ["south"] * 3
    press(page, "n")
    assert len(saved(page).uncertain) == 5


def test_a_phone_can_mark_undo_stop_and_save(browser, survey):
    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True) as phone:
        (page := phone.new_page()).goto(survey())
        assert page.eval_on_selector("#events .file", "name => name.scrollWidth <= name.clientWidth")
        page.locator("#events .play").first.tap()
        page.get_by_text("Stop").tap()
        assert page.evaluate("player.paused && !playing")
        page.locator("#events .missed").last.tap()
        page.locator("#events figure").last.tap(position={"x": 60, "y": 40})
        assert verdicts(page) == "uuuuuuc"
        page.tap("#undo")
        assert verdicts(page) == "uuuuuu"
        page.tap("#save")
        for control in ("#undo", "#later", "#save", "#saved"):
            playwright.expect(page.locator(control)).to_be_in_viewport(ratio=1)
        cards = page.locator("#sheet").bounding_box()
        assert cards["y"] + cards["height"] <= page.locator("#saved").bounding_box()["y"]


def test_a_sample_is_saved_whole_with_its_weights(page, survey):
    page.goto(survey("found.csv", "--sample", "3"))
    page.fill("#threshold", "1")
    labels = saved(page)
    assert sorted(int(10 * event.score) for event in labels.uncertain) == [7, 8, 9]
    assert list(labels.weights.values()) == [2, 2, 2]
