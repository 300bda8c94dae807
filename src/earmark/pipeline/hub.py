"""Files from the Hugging Face hub. Those that the presets name are pinned to a commit, and checked."""

import hashlib
from pathlib import Path

from earmark.errors import EarmarkError

WEIGHTS = "model.safetensors"
COMMITS = {
    "openai/whisper-tiny": "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    "rhasspy/piper-voices": "787e2bde51f316fdd6727dbe37b765f37c766413",
    "timm/mobilenetv2_100.ra_in1k": "5afa12513b048c79b9147a5d210e9bdc50035481",
    "timm/resnet50.a1_in1k": "767268603ca0cb0bfe326fa87277f19c419566ef",
}
SHA256 = {
    "openai/whisper-tiny": "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
    "timm/mobilenetv2_100.ra_in1k": "55ea4fb3a96010b933710ebf44fc965b070d5cd054d3f35e44f2d1320b4a714e",
    "timm/resnet50.a1_in1k": "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb",
    "en_GB-cori-high.onnx": "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
    "en_US-john-medium.onnx": "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    "en_US-ljspeech-medium.onnx": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
}
"""Of a repository's weights, or of a named file. A mirror or a damaged cache may serve other bytes."""


def pinned(name: str) -> tuple[str, str | None]:
    """The repository and revision of `OWNER/MODEL` or `OWNER/MODEL@REVISION`. None is the main branch."""
    repository, _, revision = name.partition("@")
    return repository, revision or COMMITS.get(repository)


def fetch_weights(name: str, file: str = WEIGHTS) -> Path:
    from huggingface_hub import hf_hub_download

    repository, revision = pinned(name)
    path = Path(hf_hub_download(repository, file, revision=revision))
    if expected := SHA256.get(name if file == WEIGHTS else path.name):
        with path.open("rb") as download:
            if hashlib.file_digest(download, "sha256").hexdigest() != expected:
                raise EarmarkError(f"{name}: the download has the wrong checksum; delete {path.resolve()}")
    return path
