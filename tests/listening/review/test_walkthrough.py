"""Every command in docs/survey.md, as it stands there."""

import csv
import re
import runpy
import shlex
from pathlib import Path

from earmark.cli import main

ROOT = Path(__file__).parents[3]


def test_the_survey_page_runs_from_top_to_bottom(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(ROOT / "examples/make_a_survey.py"))
    text = (ROOT / "docs/survey.md").read_text("utf-8")
    for line in "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line
        if line.startswith("earmark review"):
            page.goto((tmp_path / "found.html").as_uri())
            while page.locator("[aria-current=true]").count():
                page.keyboard.press(
                    "y" if float(page.inner_text("[aria-current=true] .score")) > 0.5 else "n"
                )
            with page.expect_download() as download:
                page.keyboard.press("s")
            download.value.save_as(download.value.suggested_filename)
    with Path("counts.csv").open() as file:
        counts = {
            (row["site"], row["hour"], row["label"]): int(row["events"]) for row in csv.DictReader(file)
        }
    assert len(counts) == 2 * 6 * 2
    assert counts["north", "6", "wren"] > counts["north", "3", "wren"]
    assert counts["north", "3", "owl"] > counts["south", "3", "owl"] == 0

    capsys.readouterr()
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})
    assert "south owl 0 0.1" in capsys.readouterr().out
