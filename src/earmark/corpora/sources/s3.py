"""An S3 prefix, read an object at a time so that it need not fit on the disk.

Credentials and the endpoint come from the usual AWS environment variables and files.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePosixPath

import boto3
from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from earmark.corpora.sources.tree import Tree
from earmark.errors import EarmarkError


class Bucket(Tree):
    def __init__(self, uri: str, scratch: Path) -> None:
        super().__init__(uri)
        self.bucket, _, self.prefix = f"{self.location}/".removeprefix("s3://").partition("/")
        self.scratch = scratch
        with self._explained(uri):
            self.client = boto3.client(
                "s3", config=Config(retries={"mode": "standard"}, max_pool_connections=32)
            )

    def has(self, name: str) -> bool:
        return name in self._etags

    def stamp(self, name: str) -> str:
        return self._etags[name]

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
        with self._explained(self.location):
            pages = self.client.get_paginator("list_objects_v2").paginate(
                Bucket=self.bucket, Prefix=self.prefix
            )
            items = (item for page in pages for item in page.get("Contents", []))
            return {item["Key"].removeprefix(self.prefix): item["ETag"] for item in items}

    @staticmethod
    @contextmanager
    def _explained(uri: str) -> Iterator[None]:
        try:
            yield
        except (Boto3Error, BotoCoreError, ClientError) as error:
            raise EarmarkError(f"{uri}: {str(error).splitlines()[0]}") from error
