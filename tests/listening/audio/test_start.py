import struct
import warnings

import numpy as np
import pytest

from earmark.errors import EarmarkWarning
from earmark.listening.audio.start import start_time
from fixtures.recordings import save


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + b"\0" * (len(body) % 2)


def comment(zone):
    text = f"Recorded at 05:30:00 02/05/2024 (UTC{zone}) by AudioMoth 24F3190361DA539A at medium gain"
    return chunk(b"LIST", b"INFO" + chunk(b"ICMT", text.encode()))


def guano(stamp):
    return chunk(b"guan", f"GUANO|Version:1.0\nWA|Timestamp:1\nTimestamp: {stamp}\nMake:x\n".encode())


def wamd(stamp):
    return chunk(b"wamd", struct.pack("<HI3sHI", 1, 3, b"SM4", 5, len(stamp)) + stamp.encode())


def began(path, before=b"", after=b""):
    plain = save(path, np.zeros(801), format="WAV").read_bytes()
    path.write_bytes(plain[:36] + before + plain[36:] + after)
    return (time := start_time(path)) and time.isoformat()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("20240502_053000.WAV", "2024-05-02T05:30:00"),
        ("S4A01234_20240502_053000.wav", "2024-05-02T05:30:00"),
        ("SM301234_0+1_20240502$053000.wav", "2024-05-02T05:30:00"),
        ("20240502T053000Z.wav", "2024-05-02T05:30:00+00:00"),
        ("5E90A4D4.WAV", "2020-04-10T16:54:44+00:00"),
        ("20240502.wav", None),
        ("DEADBEEF.wav", None),
        ("20241302_053000.wav", None),
        ("dawn.wav", None),
    ],
)
def test_a_name_gives_a_time_and_no_zone_that_it_does_not_state(tmp_path, name, expected):
    assert began(tmp_path / name) == expected


@pytest.mark.parametrize(
    ("before", "after", "zone"),
    [
        (comment(""), b"", "+00:00"),
        (comment("-5"), b"", "-05:00"),
        (comment("+5:45"), b"", "+05:45"),
        (comment("-0:30"), b"", "-00:30"),
        (b"", guano("2024-05-02T05:30:00Z"), "+00:00"),
        (b"", guano("2024-05-02 05:30:00-4:00"), "-04:00"),
        (b"", guano("2024-05-02T05:30:00"), ""),
        (comment("+2"), guano("2024-05-02T05:30:00"), "+02:00"),
        (b"", wamd("2024-05-02 05:30:00+10:00"), "+10:00"),
        (comment("+99"), guano("soon"), ""),
    ],
)
def test_a_header_adds_the_zone(tmp_path, before, after, zone):
    with warnings.catch_warnings(action="error"):
        assert began(tmp_path / "20240502_053000.WAV", before, after) == "2024-05-02T05:30:00" + zone


def test_a_name_that_contradicts_the_header_is_reported(tmp_path):
    with pytest.warns(EarmarkWarning, match="different start times"):
        assert began(tmp_path / "20240502_073000.WAV", comment("")) == "2024-05-02T05:30:00+00:00"
