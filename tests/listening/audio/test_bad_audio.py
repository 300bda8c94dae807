import os
import socket
import warnings
from pathlib import Path

import numpy as np
import pytest

from earmark.errors import EarmarkError, EarmarkWarning
from earmark.listening.audio.decode import read
from earmark.listening.audio.find import audio_files
from fixtures.recordings import save, scene

SOUND = scene(16_000)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.wav", {}),
        ("a.wav", {"format": "RF64"}),
        *((f"a.{kind}", {}) for kind in ("flac", "mp3", "ogg", "webm")),
    ],
)
def test_a_recorder_that_died_gives_what_is_there_with_a_warning(tmp_path, name, options):
    path = save(tmp_path / name, scene(48_000, seconds=8), 48_000, **options)
    whole = read(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.warns(EarmarkWarning, match=f"{name}: the recording is cut short"):
        part = read(path)
    assert 3 * 16_000 < len(part) < len(whole)
    np.testing.assert_allclose(part[:48_000], whole[:48_000], atol=1e-6)


@pytest.mark.parametrize("declared", [0, 32_000])
def test_audio_beyond_an_unfinished_header_is_recovered(tmp_path, declared):
    path = save(tmp_path / "a.wav", SOUND)
    data = bytearray(path.read_bytes())
    data[4:8], data[40:44] = (36 + declared).to_bytes(4, "little"), declared.to_bytes(4, "little")
    path.write_bytes(data)
    with pytest.warns(EarmarkWarning, match="header was never finished"):
        np.testing.assert_allclose(read(path), SOUND, atol=1e-4)


@pytest.mark.parametrize("notes", [b"guan\x20\0\0\0" + b"x" * 32, b"TAG" + b"\xe9" * 125])
def test_a_recorders_notes_after_the_audio_are_not_audio(tmp_path, notes):
    path = save(tmp_path / "a.wav", SOUND)
    path.write_bytes(path.read_bytes() + notes)
    with warnings.catch_warnings(action="error"):
        assert len(read(path)) == len(SOUND)


@pytest.mark.parametrize("name", ["a.flac", "a.ogg", "a.m4a"])
def test_damage_in_the_middle_does_not_move_what_follows(tmp_path, name):
    path = save(tmp_path / name, scene(48_000, [1, 10.5], seconds=12), 48_000)
    whole, data = read(path), bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) // 2 + 2000] = np.random.default_rng(0).bytes(2000)
    path.write_bytes(data)
    with pytest.warns(EarmarkWarning, match="damaged audio"):
        mended = read(path)
    onset = np.argmax(abs(mended[160_000:]) > 0.1)
    assert onset == pytest.approx(np.argmax(abs(whole[160_000:]) > 0.1), abs=320)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such file"),
        (Path.mkdir, "is a directory"),
        (Path.touch, "is empty"),
        (lambda path: path.write_text("Notes from the field\n" * 50), "is not audio"),
        (lambda path: save(path, np.zeros(0)), "holds no audio"),
        (lambda path: save(path, np.array([0.1, np.nan] * 99), subtype="FLOAT"), "NaN"),
        (lambda path: save(path, np.array([0.1, np.inf] * 99), subtype="FLOAT"), "infinite"),
        (lambda path: save(path, SOUND, 2), "2 Hz is outside"),
        (lambda path: save(path, np.zeros((500, 65))), "65 channels"),
    ],
)
def test_a_bad_file_gets_one_line_with_its_name_and_the_cause(tmp_path, make, cause):
    make(tmp_path / "bad.wav")
    with pytest.raises(EarmarkError, match=rf"^\S*bad\.wav: .*{cause}.*$"):
        read(tmp_path / "bad.wav")


@pytest.mark.parametrize("name", ["list.wav", "list.m3u8", "list.ffconcat"])
@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile private.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:5\n#EXTINF:5,\nprivate.mp3\n#EXT-X-ENDLIST\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:5\n#EXTINF:5,\nhttp://127.0.0.1:{port}/a.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_opens_neither_another_file_nor_a_url(tmp_path, name, playlist):
    save(tmp_path / "private.mp3", SOUND)
    with socket.create_server(("127.0.0.1", 0)) as server:
        (tmp_path / name).write_text(playlist.format(port=server.getsockname()[1]))
        with pytest.raises(EarmarkError, match="is not audio"):
            read(tmp_path / name)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_a_name_that_looks_like_a_protocol_is_only_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "concat:a.wav", SOUND)
    assert len(read("concat:a.wav")) == len(SOUND)


def test_folders_give_their_recordings_once_and_pass_over_the_rest(tmp_path):
    for name in ["b.WAV", "a/c.mp3", "._b.WAV", "notes.txt", ".Trashes/d.wav", "__MACOSX/e.wav"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert audio_files([tmp_path, tmp_path / "b.WAV"]) == [tmp_path / "a/c.mp3", tmp_path / "b.WAV"]


def test_a_missing_path_and_a_folder_without_audio_are_named(tmp_path):
    with pytest.raises(EarmarkError, match="absent: no such file or folder"):
        audio_files([tmp_path / "absent"])
    with pytest.raises(EarmarkError, match="no audio files in this folder"):
        audio_files([tmp_path])


def test_a_looping_link_a_pipe_and_a_locked_subfolder_do_not_stop_a_folder(tmp_path, monkeypatch):
    recordings = [save(tmp_path / name, SOUND) for name in ("a.wav", "locked/b.wav", "z/c.wav")]
    (tmp_path / "loop").symlink_to("loop")
    os.mkfifo(tmp_path / "pipe.wav")
    scandir, errors = os.scandir, []

    def refusing(folder):  # permissions do not bind root
        if folder.name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refusing)
    assert audio_files([tmp_path], errors.append) == recordings[::2]
    assert [Path(str(error).split(": ")[0]).name for error in errors] == ["locked", "loop"]


def test_files_of_other_suffixes_are_read_if_they_can_be_and_otherwise_counted(tmp_path):
    broadcast, renamed = (
        save(tmp_path / "a.ts", SOUND),
        save(tmp_path / "b.wav", SOUND).rename(tmp_path / "b"),
    )
    for name in ("c.w4v", "d.w4v", "e.ts", "notes.txt"):
        (tmp_path / name).write_bytes(np.random.default_rng(0).bytes(50_000))
    with pytest.warns(EarmarkWarning, match=r"passed over .*\(2 \.w4v, 1 \.ts\)") as warned:
        assert audio_files([tmp_path]) == [broadcast, renamed]
    assert len(warned) == 1


@pytest.mark.parametrize("junk", [bytes(8000), np.random.default_rng(0).bytes(8000)], ids=["zeros", "noise"])
def test_damage_keeps_its_length_in_an_mp3_which_has_no_timestamps(tmp_path, junk):
    path = save(tmp_path / "a.mp3", scene(48_000, [1, 10.5], seconds=12), 48_000)
    whole, data = read(path), bytearray(path.read_bytes())
    data[len(data) // 2 : len(data) // 2 + len(junk)] = junk  # about a second
    path.write_bytes(data)
    with pytest.warns(EarmarkWarning, match="damaged audio"):
        assert len(read(path)) == pytest.approx(len(whole), abs=400)
