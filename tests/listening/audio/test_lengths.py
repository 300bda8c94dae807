"""Files whose length is not what their header says: unfinished, joined or cut short."""

import re

import numpy as np
import pytest
import soundfile

from earmark.errors import EarmarkWarning
from earmark.listening.audio.boxes import CLUSTER, SEGMENT
from earmark.listening.audio.decode import duration, joined, read, stream, stream_channels
from fixtures.recordings import Trickle, save, scene

pytestmark = pytest.mark.filterwarnings("error::earmark.errors.EarmarkWarning")
PCM = ["wav", "rf64", "w64", "aiff", "caf", "au"]
SOUND = scene(16_000)


@pytest.fixture
def encoded(tmp_path):
    return lambda kind, *audio, **how: save(tmp_path / f"made.{kind}", *audio, **how).read_bytes()


@pytest.fixture(params=["file", "pipe"])
def decoded(request, tmp_path):
    def decoded(data):
        (path := tmp_path / "a").write_bytes(data)
        return joined(stream(path if request.param == "file" else Trickle(data)))

    return decoded


def onsets(samples):
    loud = np.flatnonzero(abs(samples) > 0.1)
    return loud[np.diff(loud, prepend=-16_000) > 8000] / 16_000


@pytest.mark.parametrize(("subtype", "width"), [("PCM_16", 2), ("PCM_24", 3), ("ULAW", 1)])
@pytest.mark.parametrize("kind", PCM)
def test_audio_past_a_stale_length_is_read(encoded, decoded, kind, subtype, width):
    whole, first = (encoded(kind, SOUND[:count], subtype=subtype) for count in (None, 16_000))
    with pytest.warns(EarmarkWarning, match="header was never finished; read all 5.0 s"):
        recovered = decoded(first + whole[-64_000 * width :])
    np.testing.assert_array_equal(recovered, decoded(whole))


@pytest.mark.parametrize("kind", PCM)
def test_a_file_that_was_never_closed_is_read(encoded, tmp_path, kind):
    whole = encoded(kind, SOUND)
    (path := tmp_path / "a").write_bytes(encoded(kind, SOUND[:0]) + whole[-2 * len(SOUND) :])
    with pytest.warns(EarmarkWarning, match="header was never finished"):
        np.testing.assert_allclose(read(path), SOUND, atol=1e-4)


@pytest.mark.parametrize("kind", PCM)
def test_a_file_that_is_still_being_written_is_read(tmp_path, kind):
    with soundfile.SoundFile(path := tmp_path / f"a.{kind}", "w", 16_000, 1) as recorder:
        recorder.write(SOUND)
        with pytest.warns(EarmarkWarning, match="header was never finished"):
            np.testing.assert_allclose(read(path), SOUND, atol=1e-4)


def test_samples_that_spell_a_chunks_name_are_still_samples(encoded, decoded):
    rest = b"abcd\x10\0\0\0" + encoded("wav", SOUND)[-32_000:]
    with pytest.warns(EarmarkWarning, match="header was never finished"):
        assert len(decoded(encoded("wav", SOUND) + rest)) == len(SOUND) + 16_004


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        ("wav", b"guan\x03\0\0\0abc\0odd \x21\0\0\0" + b"x" * 33),
        ("wav", b"ID3\3\0\0\0\0\1\0" + bytes(128)),
        ("aiff", b"ANNO\0\0\0\x20" + b"x" * 32),
        ("caf", b"info" + (32).to_bytes(8, "big") + b"x" * 32),
        ("w64", b"junk" + b"\xf3" * 12 + (56).to_bytes(8, "little") + bytes(32)),
    ],
    ids=lambda value: value[:4],
)
def test_notes_after_or_between_recordings_are_not_audio(encoded, decoded, kind, notes):
    noted = encoded(kind, SOUND) + notes
    assert (len(decoded(noted)), len(decoded(noted * 2))) == (len(SOUND), 2 * len(SOUND))


@pytest.mark.parametrize("kind", [*PCM, "flac", "ogg", "mp3", "aac"])
def test_joined_files_keep_their_times_through_a_change_of_rate_and_channels(encoded, decoded, kind):
    second = np.c_[scene(32_000), scene(32_000)]
    samples = decoded(encoded(kind, scene(48_000), 48_000) + encoded(kind, second, 32_000))
    padding = 0.12 if kind in ("mp3", "aac") else 0.002  # their encoders add some to each file
    np.testing.assert_allclose(onsets(samples), onsets(np.tile(SOUND, 2)), atol=padding)


@pytest.mark.parametrize("kind", ["wav", "flac", "opus", "mp3", "m4a", "mka", "avi"])
def test_a_joined_file_has_the_length_of_all_its_audio(encoded, tmp_path, kind):
    noise = np.random.default_rng(0).normal(0, 0.1, (20 * 48_000, 2))
    (path := tmp_path / "a").write_bytes(
        encoded(kind, np.zeros(48_000), 48_000) + encoded(kind, noise, 48_000)
    )
    assert duration(path) == pytest.approx(21, abs=0.1)
    chunks = list(stream_channels(path))
    assert (len(chunks[0]), len(chunks[-1])) == (1, 2)
    assert sum(chunk.shape[1] for chunk in chunks) / 16_000 == pytest.approx(duration(path), abs=0.002)


def test_a_recording_joined_to_one_that_was_cut_short_is_read_in_its_own_format(encoded, decoded):
    with pytest.warns(EarmarkWarning, match="cut short"):
        samples = decoded(encoded("wav", SOUND)[:-32_000] + encoded("wav", scene(48_000), 48_000))
    np.testing.assert_allclose(onsets(samples), [*onsets(SOUND), *onsets(SOUND) + 4], atol=0.002)


def test_a_joined_part_that_cannot_be_read_is_counted(encoded, decoded):
    good = encoded("wav", SOUND)
    with pytest.warns(EarmarkWarning, match=r"read 5\.0 s, but could not read a further 160,044 bytes"):
        assert len(decoded(good + good[:20] + b"\x77\x57" + good[22:])) == len(SOUND)


@pytest.mark.parametrize("kept", [0.67, 0.99])
@pytest.mark.parametrize("kind", [*PCM, "flac", "ogg", "opus", "mp3", "mp2", "ac3", "eac3", "aac"])
def test_truncation_gets_a_warning(encoded, decoded, kind, kept):
    data = encoded(kind, scene(48_000), 48_000)
    with pytest.warns(EarmarkWarning, match="cut short"):
        assert 2 < len(decoded(data[: int(kept * len(data)) | 1])) / 16_000 < 5


@pytest.mark.parametrize("kind", ["ts", "avi", "mka", "webm", "wma"])
def test_a_video_container_that_lacks_its_last_bytes_gets_a_warning(encoded, decoded, kind):
    with pytest.warns(EarmarkWarning, match="cut short"):
        assert len(decoded(encoded(kind, scene(48_000), 48_000)[:-301])) > 4 * 16_000


def test_a_browsers_webm_states_no_length_yet_shows_a_cut(encoded, decoded):
    data = encoded("webm", scene(48_000), 48_000)
    for name in (SEGMENT, CLUSTER):
        at = data.index(name) + len(name)
        width = 9 - data[at].bit_length()
        data = data[:at] + ((2 << 7 * width) - 1).to_bytes(width, "big") + data[at + width :]
    assert len(decoded(data)) == len(SOUND)
    with pytest.warns(EarmarkWarning, match="cut short"):
        decoded(data[: len(data) // 2])


@pytest.mark.parametrize("kind", ["avi", "mka", "webm", "wma", "wv", "aac", "ac3"])
def test_joined_containers_and_frames_keep_their_times_as_the_rate_rises(encoded, decoded, kind):
    rate = 24_000 if kind == "webm" else 32_000
    first, second = (
        encoded(kind, scene(rate), rate),
        encoded(kind, np.c_[scene(48_000), scene(48_000)], 48_000),
    )
    apart = np.r_[decoded(first), decoded(second)]
    np.testing.assert_allclose(onsets(decoded(first + second)), onsets(apart), atol=0.01)


@pytest.mark.parametrize("kind", ["avi", "mka", "webm", "wma", "wv"])
def test_a_container_joined_to_one_that_was_cut_short_is_read(encoded, decoded, kind):
    data = encoded(kind, scene(48_000), 48_000)
    whole = decoded(data)
    with pytest.warns(EarmarkWarning, match="cut short"):
        both = decoded(data[: len(data) // 2] + data)
    np.testing.assert_allclose(onsets(both[-len(whole) :]), onsets(whole), atol=0.002)


def test_an_m4a_joined_to_one_that_was_cut_short_is_read(encoded, tmp_path):
    data = encoded("m4a", SOUND)
    (path := tmp_path / "a").write_bytes(data + b"\0\0\x40\0free" + data)
    with pytest.warns(EarmarkWarning, match="cut short"):
        assert len(read(path)) / 16_000 == pytest.approx(10, abs=0.15)


@pytest.mark.parametrize("junk", [bytes, np.random.default_rng(0).bytes], ids=["zeros", "noise"])
@pytest.mark.parametrize("kind", ["aac", "ac3", "eac3", "avi", "wv"])
def test_damage_keeps_its_length_where_ffmpeg_would_lose_count(encoded, decoded, kind, junk):
    data = bytearray(encoded(kind, scene(48_000, [1, 10.5], seconds=12), 48_000))
    whole, middle, length = decoded(data), len(data) // 2, len(data) // 8
    data[middle : middle + length] = junk(length)
    with pytest.warns(EarmarkWarning, match=r"damaged audio, first at [56]\.\d s, was passed over$"):
        assert onsets(decoded(data))[-1] == pytest.approx(onsets(whole)[-1], abs=0.1)


@pytest.mark.parametrize("kind", ["aac", "ac3"])
def test_bare_frames_may_begin_within_a_frame_and_have_tags_between_them(encoded, decoded, kind):
    data, tag = encoded(kind, scene(48_000), 48_000), b"ID3\3\0\0\0\0\1\0" + bytes(128)
    whole = len(decoded(data))
    assert len(decoded(tag + data + tag + data + b"TAG" + bytes(125))) == pytest.approx(2 * whole, abs=2)
    assert whole - 1100 < len(decoded(data[100:])) < whole


def test_the_fragments_of_an_mp4_that_damage_hides_are_counted(encoded, decoded):
    data = encoded("m4a", scene(48_000), 48_000, muxer={"movflags": "empty_moov", "frag_duration": "1000000"})
    third = [found.start() for found in re.finditer(b"moof", data)][2]
    with pytest.warns(EarmarkWarning, match=r"read 2\.\d s, but could not read a further"):
        decoded(data[: third - 4] + bytes(8) + data[third + 4 :])


def amr(wide, pause=0):
    """A second of noise, then so many of the pause that telephones send, then another second (RFC 4867)."""
    header, speech, comfort = (b"#!AMR-WB\n", 58, b"\x4c") if wide else (b"#!AMR\n", 31, b"\x44")
    second = b"".join(b"\x3c" + np.random.default_rng(seed).bytes(speech) for seed in range(50))
    return header + second + (comfort + bytes(5) + b"\x7c" * 9) * 5 * pause + second


@pytest.mark.parametrize("wide", [False, True])
def test_amr_is_read_with_its_pauses_joins_and_cuts(decoded, wide):
    samples = decoded(amr(wide, pause=3)).reshape(5, 16_000)
    assert [bool(second[100:-100].any()) for second in samples] == [True, False, False, False, True]
    assert len(decoded(amr(wide) * 2 + amr(not wide))) == 6 * 16_000
    with pytest.warns(EarmarkWarning, match="cut short"):
        assert len(decoded(amr(wide)[:-5])) == 99 * 320


def test_joined_files_may_differ_only_in_what_they_call_their_channels(encoded, decoded):
    stereo = np.c_[SOUND, SOUND]
    assert len(decoded(encoded("wav", stereo) + encoded("flac", stereo))) == 2 * len(SOUND)


def test_joined_files_may_count_time_in_different_units(encoded, decoded):
    good = encoded("flac", SOUND[:8000])
    misstated = good[:18] + b"\xe9" + good[19:]  # the header's sample rate, and not the frames'
    assert len(decoded(misstated + good)) == 16_000
