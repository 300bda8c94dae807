import numpy as np
import pytest

from earmark.errors import EarmarkError
from earmark.listening.audio.decode import conform, duration, read, sample_rate, stream
from earmark.listening.audio.encode import write
from earmark.listening.audio.excerpts import excerpts
from earmark.listening.audio.mix import mix
from earmark.listening.audio.source import Source
from fixtures.recordings import Trickle, save, scene

pytestmark = pytest.mark.filterwarnings("error::earmark.errors.EarmarkWarning")
SOUND = scene(16_000)


def error_against_original(samples):
    """Relative to the signal, so that a shift of one sample (0.4) or a change of level fails."""
    assert abs(len(samples) - len(SOUND)) < 800
    length = min(len(samples), len(SOUND))
    return np.linalg.norm(samples[:length] - SOUND[:length]) / np.linalg.norm(SOUND)


@pytest.mark.parametrize(
    ("name", "rate", "options", "allowed"),
    [
        ("a.wav", 16_000, {"subtype": "PCM_U8"}, 0.1),
        ("a.wav", 8_000, {"subtype": "PCM_16"}, 0.02),
        ("a.wav", 44_100, {"subtype": "PCM_24", "format": "WAVEX"}, 0.001),
        ("a.wav", 96_000, {"subtype": "PCM_32", "format": "RF64"}, 0.001),
        ("a.wav", 384_000, {"subtype": "FLOAT"}, 0.001),
        ("a.wav", 22_050, {"subtype": "DOUBLE"}, 0.001),
        ("a.wav", 16_000, {"subtype": "ULAW"}, 0.03),
        ("a.aiff", 32_000, {}, 0.001),
        ("Grüße 鳥 #1?.FLAC", 48_000, {}, 0.001),
        ("a.ogg", 44_100, {}, 0.1),
        ("a.mp3", 44_100, {}, 0.1),
        ("a.opus", 48_000, {}, 0.1),
        ("a.webm", 48_000, {}, 0.1),
        ("a.m4a", 44_100, {}, 0.1),
        ("a.mp4", 48_000, {}, 0.1),
    ],
)
def test_every_format_gives_the_same_samples_at_the_same_times(tmp_path, name, rate, options, allowed):
    path = save(tmp_path / name, scene(rate), rate, **options)
    assert sample_rate(path) == rate
    assert duration(path) == pytest.approx(5, abs=0.06)
    assert error_against_original(read(path)) < allowed


@pytest.mark.parametrize("gains", [(1, 1), (1, -1), (1, 0), (0, 1), (0, 1, -1, 0, 1, 1, -1, 1, 0, 1)])
def test_dead_and_inverted_channels_cost_nothing(tmp_path, gains):
    path = save(tmp_path / "a.wav", SOUND[:, None] * np.float32(gains), subtype="FLOAT")
    assert error_against_original(read(path)) < 1e-5


def test_eight_planar_channels_are_mixed(tmp_path):
    path = save(tmp_path / "a.m4a", scene(48_000)[:, None] * np.float32([1, 1, 1, 0, 1, 1, 1, 1]), 48_000)
    assert error_against_original(read(path)) < 0.15


def test_an_inverted_channel_is_found_under_its_own_hiss_and_a_dc_offset():
    hiss = np.random.default_rng(0).normal(0, 0.003, (len(SOUND), 2))
    mixed = conform(SOUND[:, None] * [1, -1] + hiss + 0.3, 16_000)
    sounding = slice(16_000, 25_600)
    assert np.corrcoef(mixed[sounding], SOUND[sounding])[0, 1] > 0.99


def test_a_sound_on_either_of_two_unrelated_channels_survives():
    left, right = scene(16_000, [1.0], seed=1), scene(16_000, [3.2], seed=2)
    np.testing.assert_allclose(conform(np.stack([left, right]), 16_000), (left + right) / 2, atol=1e-6)


def interference(seconds):
    time = np.arange(seconds * 16_000) / 16_000
    random = np.random.default_rng(1)
    thump, hum = 0.9 * np.sin(2 * np.pi * 30 * time) * (time < 0.5), 0.5 * np.sin(2 * np.pi * 50 * time)
    timecode = (
        0.5
        - np.cumsum(np.repeat(random.integers(0, 2, len(time) // 8), 2) | np.arange(len(time) // 4) % 2) % 2
    )
    return {
        "thump": (1, thump, -0.6 * thump),
        "thump on an inverted pair": (-1, thump, thump),
        "hum": (1, hum, -hum),
        "hum on an inverted pair": (-1, hum, hum),
        "hiss": (0, 0, random.normal(0, 0.3, len(time))),
        "timecode": (0, 0, np.repeat(timecode, 4)),
        "clicks": (0, 0, 0.9 * (np.arange(len(time)) % 32_000 == 14_400)),
    }


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("kind", interference(1))
def test_the_mix_keeps_a_faint_sound_whatever_else_the_channels_hold(kind, order):
    onsets, (gain, left, right) = [3, 9.7, 26], interference(32)[kind]
    sound = 0.05 * scene(16_000, onsets, seconds=32)
    mixed = conform(np.stack([sound + left, gain * sound + right])[::order], 16_000)
    for onset in onsets:
        span = slice(round(onset * 16_000), round((onset + 0.6) * 16_000))
        heard, clean = (np.fft.rfft(each[span] * np.hanning(9600))[120:] for each in (mixed, sound))
        assert abs(np.vdot(heard, clean)) > 0.9 * np.linalg.norm(heard) * np.linalg.norm(clean)
        assert np.linalg.norm(heard) > 0.45 * np.linalg.norm(clean)


@pytest.mark.parametrize("given_as", ["file", "pipe", "array"])
def test_channels_come_apart_as_each_would_alone(tmp_path, given_as):
    samples = np.stack([scene(44_100, [0.5 * each], seed=each) for each in range(3)], axis=1)
    path = save(tmp_path / "a.wav", samples, 44_100, subtype="FLOAT")
    audio, rates = {"file": path, "pipe": Trickle(path.read_bytes()), "array": samples}[given_as], []
    apart = np.concatenate(list(Source(audio, rate=44_100).channels(16_000, rates.append)), axis=1)
    np.testing.assert_array_equal(apart, [read(path, channel=each) for each in (1, 2, 3)])
    np.testing.assert_array_equal(np.concatenate(list(Source(path, 2).channels(16_000)), axis=1), apart[1:2])
    assert (apart.dtype, rates) == (np.float32, [44_100])


def test_live_channels_come_out_within_a_tenth_of_a_second(tmp_path):
    pipe, heard = Trickle(save(tmp_path / "a.wav", np.c_[SOUND, SOUND]).read_bytes()), 0
    for chunk in Source(pipe).channels(16_000):
        assert (pipe.tell() - 44) / 4 - heard <= 1600
        heard += chunk.shape[1]
    assert heard == len(SOUND)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ((b"RIFF",), "not bytes"),
        ((iter([SOUND]),), "not list_iterator"),
        ((SOUND, None, "16k"), "rate= must be"),
        ((SOUND, "left", 16_000), "channel= must be"),
    ],
)
def test_what_is_not_audio_is_refused_by_its_type(given, cause):
    with pytest.raises(EarmarkError, match=cause):
        Source(*given)


@pytest.mark.parametrize("seed", range(5))
def test_the_mix_is_the_same_however_the_audio_is_chunked(seed):
    random = np.random.default_rng(seed)
    sound = np.tile(SOUND, 7)
    channels = np.float32(random.normal(size=(3, 1)) * sound + random.normal(0, 0.02, (3, len(sound))))
    chunks = np.split(channels, np.sort(random.integers(0, len(sound), 40)), axis=1)
    whole, pieced = (np.concatenate(list(mix(given, 3, 16_000))) for given in ([channels], chunks))
    np.testing.assert_array_equal(pieced, whole)


def test_a_channel_is_picked_by_counting_from_one(tmp_path):
    path = save(tmp_path / "a.wav", np.stack([0 * SOUND, SOUND], axis=1), subtype="FLOAT")
    np.testing.assert_array_equal(read(path, channel=2), SOUND)
    with pytest.raises(EarmarkError, match=r"a\.wav: has no channel 3; it has 2"):
        read(path, channel=3)


def test_ultrasound_survives_at_a_higher_rate(tmp_path):
    call = 0.5 * np.sin(2 * np.pi * 45_000 * np.arange(38_400) / 384_000)
    path = save(tmp_path / "bat.wav", call, 384_000)
    assert read(path, 128_000).std() == pytest.approx(0.5 / np.sqrt(2), rel=0.01)
    assert read(path)[100:-100].std() < 0.001


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.mp3", "a.m4a"])
def test_a_file_of_fifty_milliseconds_is_read(tmp_path, name):
    samples = read(save(tmp_path / name, scene(44_100, [0], 1)[:2205], 44_100))
    assert 800 <= len(samples) < 1200
    assert samples[:800].std() == pytest.approx(scene(16_000, [0], 1)[:800].std(), rel=0.15)


def test_a_videos_late_sound_keeps_the_videos_clock(tmp_path):
    samples = read(save(tmp_path / "a.mp4", scene(48_000), 48_000, delay=1.0))
    assert np.argmax(samples > 0.1) == pytest.approx(16_000 + np.argmax(SOUND > 0.1), abs=32)


def test_joined_mp3s_may_change_their_rate(tmp_path):
    parts = [save(tmp_path / f"{rate}.mp3", scene(rate), rate).read_bytes() for rate in (44_100, 32_000)]
    (tmp_path / "both.mp3").write_bytes(parts[0] + parts[1][parts[1].index(b"\xff\xfb") :])
    assert len(read(tmp_path / "both.mp3")) / 16_000 == pytest.approx(10, abs=0.2)


@pytest.mark.parametrize(
    "array",
    [SOUND, np.int16(SOUND * 32768), np.int32(SOUND * 2**31), np.stack([SOUND, SOUND]), SOUND[:, None]],
)
def test_arrays_of_any_type_and_orientation_conform(array):
    assert error_against_original(conform(array, 16_000)) < 0.001


@pytest.mark.parametrize(
    ("array", "cause"),
    [([], "shape"), (np.zeros((2, 2, 2)), "shape"), ([1, 2, 3], "int64"), ([0.0, np.nan], "NaN")],
)
def test_a_bad_array_is_refused(array, cause):
    with pytest.raises(EarmarkError, match=cause):
        conform(array, 16_000)


@pytest.mark.parametrize("name", ["a.wav", "a.flac"])
def test_written_audio_reads_back_to_sixteen_bits(tmp_path, name):
    write(tmp_path / name, np.append(SOUND, np.float32(3)), 16_000)
    np.testing.assert_allclose(read(tmp_path / name), np.append(SOUND, 1), atol=2**-15)


def test_excerpts_are_the_slices_of_the_whole(tmp_path):
    path = save(tmp_path / "a.flac", scene(16_000, seconds=40))
    whole, spans = read(path), [(-1, 0.5), (0.2, 30), (0.3, 0.4), (16, 17), (39, 45), (50, 51)]
    for (onset, offset), cut in zip(spans, excerpts(path, spans), strict=True):
        np.testing.assert_array_equal(cut, whole[max(0, round(onset * 16_000)) : round(offset * 16_000)])


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.wav", {}), ("a.wav", {"subtype": "PCM_24", "format": "WAVEX"}), ("a.flac", {}), ("a.ogg", {})],
)
def test_a_pipe_gives_what_the_file_gives(tmp_path, name, options):
    path = save(tmp_path / name, scene(44_100)[:, None] * np.float32([1, -1]), 44_100, **options)
    np.testing.assert_array_equal(np.concatenate(list(stream(Trickle(path.read_bytes())))), read(path))


@pytest.mark.parametrize("declared", [0, 0x7FFFF000, 0xFFFFFFFF])
def test_live_wav_of_unknown_length_comes_out_within_a_tenth_of_a_second(tmp_path, declared):
    data = save(tmp_path / "a.wav", SOUND).read_bytes()
    pipe, heard = Trickle(data[:40] + declared.to_bytes(4, "little") + data[44:]), 0
    for chunk in stream(pipe):
        assert (pipe.tell() - 44) / 2 - heard <= 1600
        heard += len(chunk)
    assert heard == len(SOUND)


def test_ctrl_c_while_waiting_on_a_pipe_is_not_taken_for_its_end(tmp_path):
    class Interrupted(Trickle):
        def read1(self, count=-1):
            if self.tell() > 50_000:
                raise KeyboardInterrupt
            return super().read1(count)

    with pytest.raises(KeyboardInterrupt):
        list(stream(Interrupted(save(tmp_path / "a.wav", SOUND).read_bytes())))
