"""Write the two lists of libraries that the images install, from pyproject.toml in the given folder."""

import sys
import tomllib
from pathlib import Path

folder = Path(sys.argv[1])
project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
for extra in ("stages", "training"):
    names = project["dependencies"] + project["optional-dependencies"][extra]
    (folder / f"{extra}.txt").write_text("".join(f"{n}\n" for n in names if not n.startswith("earmark[")))
