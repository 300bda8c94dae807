"""Samples as a file in any of FFmpeg's codecs."""

from pathlib import Path


def save(
    samples, rate: int, path: Path, codec: str, to_rate: int, layout: str = "mono", **options: str
) -> Path:
    import av

    with av.open(path, "w") as output:
        track = output.add_stream(codec, rate=to_rate, layout=layout, options=options)
        for start in range(0, len(samples), rate):
            frame = av.AudioFrame.from_ndarray(
                samples[None, start : start + rate], format="flt", layout="mono"
            )
            frame.sample_rate, frame.pts = rate, start
            output.mux(track.encode(frame))
        output.mux(track.encode(None))
    return path
