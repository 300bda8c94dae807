"""Fetch one file over HTTP, and go on from where an interrupted attempt stopped."""

import shutil
import time
from http import HTTPStatus
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from earmark.errors import EarmarkError
from earmark.progress import track

PAUSES = (0.0, 1.0, 3.0, 10.0)
"""Seconds before each attempt."""
PATIENCE = 60.0
MEGABYTE = 2**20


def download(url: str, path: Path) -> None:
    """Fill `path`, which appears only once it is whole. What has arrived is kept beside it."""
    if path.exists():
        return
    partial = path.with_suffix(".partial")
    for pause in PAUSES:
        time.sleep(pause)
        try:
            _fetch_rest(url, partial)
        except HTTPError as error:
            cause = f"the server answered {error.code} {error.reason}"
            if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
                partial.unlink()
            elif error.code < HTTPStatus.INTERNAL_SERVER_ERROR and error.code != HTTPStatus.TOO_MANY_REQUESTS:
                break
        except (URLError, HTTPException, ConnectionError, TimeoutError) as error:
            cause = f"{getattr(error, 'reason', error)}; run again to resume"
        else:
            shutil.move(partial, path)
            return
    raise EarmarkError(f"{url.partition('?')[0]}: cannot download: {cause}")


def _fetch_rest(url: str, partial: Path) -> None:
    # If-Range makes the server send the whole file again if it is no longer the one that was begun.
    version = partial.with_suffix(".version")
    headers = {}
    if partial.exists() and (begun := version.read_text()):
        headers = {"Range": f"bytes={partial.stat().st_size}-", "If-Range": begun}
    with urlopen(Request(url, headers=headers), timeout=PATIENCE) as response:
        if response.status != HTTPStatus.PARTIAL_CONTENT:
            partial.unlink(missing_ok=True)
            version.write_text(response.headers["ETag"] or response.headers["Last-Modified"] or "")
        total = -(-response.length // MEGABYTE) if response.length else None
        with partial.open("ab") as file:
            file.writelines(track(iter(lambda: response.read(MEGABYTE), b""), "Downloading (MB)", total))
        if response.length:
            raise IncompleteRead(b"", response.length)
