"""An S3 prefix, read an object at a time so that it need not fit on the disk.

Credentials and the endpoint come from the usual AWS environment variables and files. Without credentials,
requests go unsigned, which a public bucket accepts.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath

import boto3
from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore import UNSIGNED
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from earmark.digests import digest
from earmark.errors import EarmarkError
from earmark.pipeline.corpora.sources.archive import is_archive
from earmark.pipeline.corpora.sources.tree import Tree


class Bucket(Tree):
    def __init__(self, uri: str, scratch: Path | None = None) -> None:
        super().__init__(uri)
        self.bucket, _, self.prefix = f"{self.location}/".removeprefix("s3://").partition("/")
        self.scratch = scratch
        self.anonymous = False
        with self._explained(uri):
            session = boto3.Session()
            self.anonymous = session.get_credentials() is None
            config = Config(
                retries={"mode": "standard"},
                max_pool_connections=32,
                signature_version=UNSIGNED if self.anonymous else None,
            )
            self.client = session.client("s3", config=config)

    def has(self, name: str) -> bool:
        return name in self._etags

    def stamp(self, name: str) -> str:
        return self._etags[name]

    def version(self) -> str:
        """Text that changes when an object below the prefix does, or the archive that the URI names."""
        if is_archive(self.location):
            with self._explained(self.location):
                return self.client.head_object(Bucket=self.bucket, Key=self.prefix.rstrip("/"))["ETag"]
        running = ""
        for entry in self._listing():
            running = digest([running, entry])
        return running

    @contextmanager
    def _fetched(self, name: str) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self.scratch) as folder:
            path = Path(folder, f"object{PurePosixPath(name).suffix}")
            with self._explained(self.where(name)):
                transfer = TransferConfig(use_threads=False)
                self.client.download_file(self.bucket, self.prefix + name, str(path), Config=transfer)
            yield path

    def _walk(self) -> Iterator[str]:
        return iter(self._etags)

    @cached_property
    def _etags(self) -> dict[str, str]:
        return dict(self._listing())

    def _listing(self) -> Iterator[tuple[str, str]]:
        """Each object's name and ETag."""
        with self._explained(self.location):
            paginator = self.client.get_paginator("list_objects_v2")
            for page in paginator.paginate(Bucket=self.bucket, Prefix=self.prefix):
                for item in page.get("Contents", []):
                    yield item["Key"].removeprefix(self.prefix), item["ETag"]

    @contextmanager
    def _explained(self, uri: str) -> Iterator[None]:
        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError) as error:
            cause = str(error).splitlines()[0]
            if self.anonymous and isinstance(error, ClientError):
                cause += "; no AWS credentials were found, so only a public bucket can be read"
            raise EarmarkError(f"{uri}: {cause}") from error
