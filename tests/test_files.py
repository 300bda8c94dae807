import errno
import os
import subprocess
import sys

import pytest

from earmark import progress
from earmark.errors import EarmarkError
from earmark.files import atomic, exclusive, protect_inputs


def test_a_full_disk_leaves_the_old_output_and_no_litter(tmp_path):
    (output := tmp_path / "found.csv").write_text("old")
    with (
        pytest.raises(EarmarkError, match=r"found\.csv: cannot be written: No space"),
        atomic(output) as draft,
    ):
        draft.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("found.csv", "old")]


def test_a_replaced_output_stays_as_private_as_it_was(tmp_path):
    (output := tmp_path / "found.csv").touch(0o600)
    with atomic(output) as draft:
        draft.write_text("new")
    assert (output.read_text(), output.stat().st_mode & 0o777) == ("new", 0o600)


def test_an_input_is_protected_under_any_name(tmp_path):
    (recording := tmp_path / "a.wav").touch()
    (link := tmp_path / "link.csv").symlink_to(recording)
    with pytest.raises(EarmarkError, match="is also an input"):
        protect_inputs(link, [tmp_path / "absent.wav", recording])


def test_progress_in_a_log_is_a_plain_line_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    assert list(progress.track("ab", "Reading")) == ["a", "b"]
    assert capsys.readouterr() == ("", "Reading: 1 of 2 after 0 s\nReading: 2 of 2 after 0 s\n")


def writer(output):
    """A process that has claimed the output and begun its draft, and finishes when its input closes."""
    script = """import sys, pathlib; from earmark.files import atomic, exclusive
with exclusive(path := pathlib.Path(sys.argv[1])), atomic(path) as draft:
    draft.write_text("theirs"); print(flush=True); sys.stdin.read()"""
    process = subprocess.Popen(
        [sys.executable, "-c", script, output], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    assert process.stdout.readline()
    return process


def test_a_killed_writers_draft_is_swept_up_and_a_live_ones_is_not(tmp_path):
    (tmp_path / ".earmark-settings").mkdir()
    with writer(tmp_path / "live.csv"), writer(tmp_path / "killed.csv") as killed:
        with (
            pytest.raises(EarmarkError, match="another search is writing it"),
            exclusive(tmp_path / "live.csv"),
        ):
            pass
        killed.kill()
        killed.wait()
        with exclusive(tmp_path / "killed.csv"), atomic(tmp_path / "killed.csv") as draft:
            draft.write_text("ours")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".earmark-settings", "killed.csv", "live.csv"]
    assert (tmp_path / "live.csv").read_text() == "theirs"
