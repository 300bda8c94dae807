import shutil
from pathlib import Path

import numpy as np

from earmark.listening.audio.decode import read
from earmark.listening.labels.event import Event
from earmark.listening.review.clips import save_clips
from earmark.listening.review.media import picture
from earmark.listening.review.page import Page
from fixtures.recordings import save, scene


def test_the_review_page_shows_the_examples_and_finds_audio_that_has_moved(earmark):
    earmark("detect trill.earmark dawn.wav -o found.csv")
    Path("moved").mkdir()
    shutil.move("dawn.wav", "moved")
    assert "its recording dawn.wav was not found" in earmark("review found.csv").err
    assert earmark("review found.csv trill.earmark moved").status == 0
    assert Path("found.html").read_text("utf-8").count('<script type="text/plain"') == 2 + 3


def test_classify_names_a_bad_clip_and_sorts_the_rest(earmark):
    for take in range(3):
        save(Path(f"classes/high/{take}.wav"), scene(16_000, [0.5], 2, seed=take))
        save(Path(f"classes/=hiss/{take}.wav"), np.random.default_rng(take).normal(0, 0.1, 32_000))
    save(Path("hiss.wav"), np.random.default_rng(9).normal(0, 0.1, 32_000))
    Path("broken.wav").write_text("not audio")
    done = earmark("classify classes takes/1.wav broken.wav hiss.wav")
    assert [(row["file"], row["label"]) for row in done.rows] == [
        ("takes/1.wav", "high"),
        ("hiss.wav", "'=hiss"),
    ]
    assert done.status == 1
    assert done.err.startswith("error: broken.wav: ")


def test_clips_and_cards_come_from_an_events_own_channel(tmp_path):
    channels = np.stack([scene(16_000, [1.0]), scene(16_000, [1.3], seed=1)], axis=1)
    path = save(tmp_path / "a.wav", channels, subtype="FLOAT")
    events = [Event(str(path), 1, 2, f"on {channel}", channel=channel) for channel in (1, 2)]
    save_clips(path, "a", events, tmp_path / "clips", None)
    clips = [read(clip) for clip in sorted((tmp_path / "clips").iterdir())]
    np.testing.assert_allclose(clips, channels[16_000:32_000].T, atol=1e-4)
    (page := Page("found.csv")).add_recording(path, events, None)
    assert [card.picture for card in page.events] == [picture(each) for each in channels[:56_000].T]
    assert '"details": ["channel"]' in "".join(page.html())
