"""A detection task is a folder, FAMILY/TASK, that holds:

shot-*.flac   the examples
shots.csv     where the sound lies in each; enrolment is told only in the family `calls`
search.flac   the recording to search
truth.csv     its events
"""

from pathlib import Path

import earmark


def enrolled(task: Path) -> "earmark.Detector":
    marks = task / "shots.csv" if task.parent.name == "calls" else None
    return earmark.enroll(sorted(task.glob("shot-*.flac")), name=task.name, labels=marks)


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
