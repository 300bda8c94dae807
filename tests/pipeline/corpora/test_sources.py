import hashlib
import io
import os
import shutil
import subprocess
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import boto3
import pytest
from botocore.config import Config

from earmark.errors import EarmarkError
from earmark.pipeline.corpora import shards
from earmark.pipeline.corpora.sources import download
from earmark.pipeline.corpora.sources.s3 import Bucket
from earmark.pipeline.stages import sync
from fixtures.corpora import class_folders, noise_named, write_clip
from fixtures.processes import free_port


@pytest.fixture
def data(tmp_path):
    return class_folders(tmp_path / "data")


def archived(data, kind="zip"):
    return Path(shutil.make_archive(data.parent / "archive", kind, data.parent, data.name))


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar"])
def test_an_archive_with_one_top_folder_is_that_folder(synced, data, kind):
    assert synced(archived(data, kind)).hash == synced(data).hash


@pytest.mark.parametrize("kind", ["zip", "tar", "link"])
def test_an_archive_cannot_write_outside_its_folder(synced, tmp_path, kind):
    path = tmp_path / "bad"
    if kind == "zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("../../../escaped.wav", "x")
    else:
        with tarfile.open(path, "w") as archive:
            if kind == "link":
                link = tarfile.TarInfo("out")
                link.type, link.linkname = tarfile.SYMTYPE, "../../.."
                archive.addfile(link)
            name = "out/escaped.wav" if kind == "link" else str(tmp_path / "escaped.wav")
            archive.addfile(tarfile.TarInfo(name), io.BytesIO())
    with pytest.raises(EarmarkError, match="outside"):
        synced(path)
    assert not list(tmp_path.rglob("escaped.wav"))


def test_an_archive_too_large_for_the_disk_is_refused_before_unpacking(synced, data, monkeypatch):
    usage = shutil.disk_usage(data)._replace(free=1_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    with pytest.raises(EarmarkError, match="GB is free"):
        synced(archived(data))


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_cut_archive_is_named(synced, data, kind):
    path = archived(data, kind)
    path.write_bytes(path.read_bytes()[:3_000])
    with pytest.raises(EarmarkError, match=f"{path.name}: cannot unpack"):
        synced(path)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("nowhere", "nowhere: no such file"),
        ("gs://bucket/data", "give a path"),
        ("dvc+repo#data", "revision"),
    ],
)
def test_a_wrong_location_says_what_is_expected(synced, source, message):
    with pytest.raises(EarmarkError, match=message):
        synced(source)


def test_a_password_is_refused_because_parameters_are_logged():
    with pytest.raises(ValueError, match="holds a password"):
        sync.Params(source="dvc+https://me:secret@127.0.0.1/data.git#clips")


def test_dvc_is_told_to_watch_the_audio_of_a_manifest_but_never_the_workspace(tmp_path, monkeypatch):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/all.csv").write_text("file,label\n../clips/a/1.wav,a\nhere/2.wav,b\n")
    monkeypatch.chdir(tmp_path)
    params = sync.Params(source="lists/all.csv", rooms="s3://b/rooms", sequences="http://127.0.0.1/t.zip")
    assert sync.sources(params) == ["lists", "lists/../clips", "s3://b/rooms"]
    monkeypatch.chdir(tmp_path / "lists")
    assert sync.sources(sync.Params(source="all.csv")) == ["all.csv", "../clips", "here"]
    assert sync.sources(sync.Params()) == []


class Flaky(BaseHTTPRequestHandler):
    """Serves `server.content` with ranges, and hangs up after `server.allowance` bytes of each answer."""

    def do_GET(self):
        server, start = self.server, 0
        if self.path != "/data.zip":
            return self.send_error(404)
        if self.headers["If-Range"] == server.etag:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
        server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("ETag", server.etag)
        self.send_header("Content-Length", str(len(server.content) - start))
        self.end_headers()
        return self.wfile.write(server.content[start:][: server.allowance])

    def log_message(self, *_):
        pass


@pytest.fixture
def web(data, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "PAUSES", (0, 0))
    with HTTPServer(("127.0.0.1", 0), Flaky) as server:
        server.content, server.etag, server.allowance, server.starts = (
            archived(data).read_bytes(),
            '"1"',
            999,
            [],
        )
        server.url = f"http://127.0.0.1:{server.server_port}/data.zip"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_an_interrupted_download_resumes_within_a_run_and_in_the_next(synced, data, web):
    with pytest.raises(EarmarkError, match=r"data\.zip: cannot download.*run again to resume"):
        synced(web.url)
    web.allowance = None
    assert synced(web.url).hash == synced(data).hash
    assert web.starts == [0, 999, 1_998]


def test_a_file_that_changed_meanwhile_is_fetched_anew_not_spliced(synced, data, web):
    with pytest.raises(EarmarkError):
        synced(web.url)
    write_clip(data / "bell/another.wav")
    web.content, web.etag, web.allowance = archived(data).read_bytes(), '"2"', None
    assert synced(web.url).hash == synced(data).hash


def test_a_download_is_checked_against_the_checksum_in_its_url(synced, data, web):
    web.allowance = None
    checksum = hashlib.sha256(web.content).hexdigest()
    assert synced(f"{web.url}#sha256={checksum}").hash == synced(data).hash
    with pytest.raises(EarmarkError, match=f"the download is #sha256={checksum}, not #sha256=0000"):
        synced(f"{web.url}#sha256={'0' * 64}")


def test_a_missing_url_gives_the_servers_answer_without_the_query(synced, web):
    with pytest.raises(EarmarkError, match=r"data\.zip: cannot download: the server answered 404"):
        synced(f"{web.url}?signature=private")


@pytest.fixture
def bucket(data, monkeypatch):
    from moto.server import ThreadedMotoServer

    port = free_port()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "test")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "test")
    monkeypatch.setattr(boto3, "DEFAULT_SESSION", None)
    server = ThreadedMotoServer("127.0.0.1", port, verbose=False)
    server.start()
    bucket = boto3.resource("s3", region_name="us-east-1").create_bucket(Bucket="sounds")
    yield bucket
    server.stop()


def test_s3_going_away_is_one_line_and_the_next_run_goes_on(synced, data, bucket, monkeypatch):
    for path in data.glob("*/*"):
        bucket.upload_file(path, f"v1/{path.relative_to(data).as_posix()}")
    fetched, fetch = [], Bucket._fetched

    def until_rain(self, name):
        if name.startswith("rain"):
            self.client = gone
        return fetch(self, name)

    nobody = f"http://127.0.0.1:{free_port()}"
    gone = boto3.client("s3", endpoint_url=nobody, config=Config(retries={"total_max_attempts": 1}))
    monkeypatch.setattr(shards, "SHARD_CLIPS", 5)
    with (
        monkeypatch.context() as outage,
        pytest.raises(EarmarkError, match=r"^s3://sounds/v1/rain/.*connect"),
    ):
        outage.setattr(Bucket, "_fetched", until_rain)
        synced("s3://sounds/v1")
    monkeypatch.setattr(Bucket, "_fetched", lambda self, name: fetched.append(name) or fetch(self, name))
    assert synced("s3://sounds/v1").hash == synced(data).hash
    assert {Path(name).parent.name for name in fetched} == {"rain"}


def test_s3_serves_a_prefix_a_manifest_or_an_archive_and_leaves_no_copy(synced, data, bucket, tmp_path):
    names = [path.relative_to(data).as_posix() for path in data.glob("*/*")]
    for name in names:
        bucket.upload_file(data / name, f"v1/{name}")
    bucket.put_object(Key="v10/other/x.wav", Body=b"a neighbour that shares the prefix")
    bucket.put_object(
        Key="v1/list.csv", Body="file,label\n" + "".join(f"{n},{Path(n).parent}\n" for n in names)
    )
    bucket.upload_file(archived(data), "v1.zip")
    expected = synced(data).hash
    assert synced("s3://sounds/v1").hash == synced("s3://sounds/v1/list.csv").hash == expected
    assert not list((tmp_path / "scratch").rglob("*.wav"))
    assert synced("s3://sounds/v1.zip").hash == expected

    bucket.put_object(Key="v1/dog/dog1.wav", Body=b"damaged")
    with pytest.raises(EarmarkError, match=r"^s3://sounds/v1/dog/dog1\.wav: "):
        synced("s3://sounds/v1/")
    with pytest.raises(EarmarkError, match=r"^s3://absent/v1: .*NoSuchBucket"):
        synced("s3://absent/v1")


def test_a_public_bucket_needs_no_keys_and_a_private_one_says_that_there_are_none(
    synced, data, bucket, monkeypatch, tmp_path
):
    for path in data.glob("*/*"):
        bucket.upload_file(path, f"v1/{path.relative_to(data).as_posix()}", {"ACL": "public-read"})
    bucket.upload_file(archived(data), "private.zip")
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.delenv(name)
    for name in ("AWS_SHARED_CREDENTIALS_FILE", "AWS_CONFIG_FILE"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    assert synced("s3://sounds/v1").hash == synced(data).hash
    with pytest.raises(EarmarkError, match=r"private\.zip: .*403.*no AWS credentials were found"):
        synced("s3://sounds/private.zip")


def test_a_dvc_remote_gives_the_data_as_it_was_at_a_revision(synced, tmp_path, monkeypatch):
    from dvc.repo import Repo

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *arguments], check=True, capture_output=True)

    root = tmp_path / "repository"
    data = class_folders(root / "data")
    monkeypatch.setenv("DVC_SITE_CACHE_DIR", str(tmp_path / "site"))
    monkeypatch.chdir(root)
    git("init")
    with Repo.init().config.edit() as config:
        config["remote"]["store"] = {"url": str(tmp_path / "remote")}
        config["core"]["remote"] = "store"
    hashes = {}
    for tag in ("v1", "v2"):
        write_clip(data / f"bell/{tag}.wav")
        hashes[tag] = synced(data).hash
        with Repo() as repo:
            repo.add("data")
            repo.push()
        git("add", "--all")
        git("commit", "--message", tag)
        git("tag", tag)
    os.chdir(tmp_path)
    shutil.rmtree(data)
    shutil.rmtree(root / ".dvc/cache")

    source = f"dvc+{root.as_uri()}#data"
    assert {tag: synced(source, revision=tag).hash for tag in hashes} == hashes
    assert hashes["v1"] != hashes["v2"]
    with pytest.raises(EarmarkError, match="v3"):
        synced(source, revision="v3")
    with pytest.raises(EarmarkError, match="not in the repository at v1"):
        synced(f"{source}/absent", revision="v1")


def test_labelled_recordings_in_a_bucket_pair_with_their_own_folders_labels(synced, bucket, tmp_path):
    for site, label in (("north", "wren"), ("south", "rook")):
        for take in "abc":
            write_clip(tmp_path / f"survey/{site}/{take}.wav", noise_named(site + take, 1_600))
        rows = "".join(f"{take}.wav,0.02,0.05,{label}\n" for take in "abc")
        (tmp_path / f"survey/{site}/events.csv").write_text(f"file,onset,offset,label\n{rows}")
    for path in tmp_path.glob("survey/*/*"):
        bucket.upload_file(str(path), path.relative_to(tmp_path).as_posix())
    corpus = synced("s3://sounds/survey")
    assert corpus.hash == synced(tmp_path / "survey").hash
    assert [corpus.clips("train").labels(clip) for clip in range(4)] == [[1], [1], [0], [0]]
