# The images of the Kubeflow pipeline. `earmark images` builds them all; by hand, from the repository's top:
#   docker build --file docker/Dockerfile --target distill .
# Libraries lie below earmark's own code, so an edit rebuilds only a thin layer.
# pip.sh passes --no-cache-dir itself:
# hadolint global ignore=DL3042
ARG BASE_IMAGE=docker.io/library/python:3.11-slim-bookworm

FROM ${BASE_IMAGE} AS base
RUN python3 -m venv /opt/venv \
    && useradd --uid 10001 --create-home earmark \
    && install --directory --owner earmark /scratch
ENV PATH=/opt/venv/bin:$PATH \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PYTHONUNBUFFERED=1 \
    DVC_NO_ANALYTICS=1 \
    GIT_PYTHON_REFRESH=quiet \
    HF_HUB_DISABLE_TELEMETRY=1 \
    MLFLOW_DISABLE_TELEMETRY=true
# The optional build secrets `ca` and `pip` are a CA bundle and a pip.conf, for a private package index.
COPY docker/pip.sh /usr/local/bin/pip.sh

# The libraries' layers depend on these lists, and not on the rest of pyproject.toml.
FROM base AS requirements
COPY pyproject.toml constraints.txt docker/requirements.py /build/
RUN python /build/requirements.py /build

FROM base AS libraries
COPY --from=requirements /build/stages.txt /build/constraints.txt /opt/lists/
RUN --mount=type=secret,id=ca --mount=type=secret,id=pip \
    pip.sh install --constraint /opt/lists/constraints.txt --requirement /opt/lists/stages.txt

# The CPU form takes torch from this index. The CUDA form sets it empty, and takes PyPI's build.
FROM libraries AS torch-libraries
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY --from=requirements /build/training.txt /opt/lists/
RUN --mount=type=secret,id=ca --mount=type=secret,id=pip \
    pip.sh install --constraint /opt/lists/constraints.txt ${TORCH_INDEX:+--index-url "$TORCH_INDEX"} \
        --no-deps torch torchaudio torchvision \
    && pip.sh install --constraint /opt/lists/constraints.txt --requirement /opt/lists/training.txt

FROM base AS own-code
COPY . /build/
RUN --mount=type=secret,id=ca --mount=type=secret,id=pip \
    pip.sh install --no-deps --prefix /own-code /build

FROM libraries AS without-torch
COPY --from=own-code /own-code /opt/venv
ARG EARMARK_COMMIT=
ENV EARMARK_COMMIT=$EARMARK_COMMIT
USER 10001
WORKDIR /home/earmark

# Some clusters mount NVIDIA's driver at this path, and leave it to the image to look there.
FROM torch-libraries AS with-torch
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64
COPY --from=own-code /own-code /opt/venv
ARG EARMARK_COMMIT=
ENV EARMARK_COMMIT=$EARMARK_COMMIT
USER 10001
WORKDIR /home/earmark

# One target a component. `earmark render` writes all that follows.

FROM without-torch AS sync
CMD ["earmark", "stage", "sync", "--help"]

FROM without-torch AS fetch_start
CMD ["earmark", "stage", "fetch_start", "--help"]

FROM without-torch AS synthesise_speech
CMD ["earmark", "stage", "synthesise_speech", "--help"]

FROM with-torch AS train_teacher
CMD ["earmark", "stage", "train_teacher", "--help"]

FROM with-torch AS distill
CMD ["earmark", "stage", "distill", "--help"]

FROM with-torch AS pseudo_label
CMD ["earmark", "stage", "pseudo_label", "--help"]

FROM with-torch AS train_strong
CMD ["earmark", "stage", "train_strong", "--help"]

FROM with-torch AS pseudo_label_events
CMD ["earmark", "stage", "pseudo_label_events", "--help"]

FROM with-torch AS distill_embedding
CMD ["earmark", "stage", "distill_embedding", "--help"]

FROM with-torch AS train_semantic
CMD ["earmark", "stage", "train_semantic", "--help"]

FROM with-torch AS meta_train_detector
CMD ["earmark", "stage", "meta_train_detector", "--help"]

FROM with-torch AS train_delta
CMD ["earmark", "stage", "train_delta", "--help"]

FROM with-torch AS warm_up
CMD ["earmark", "stage", "warm_up", "--help"]

FROM with-torch AS meta_train
CMD ["earmark", "stage", "meta_train", "--help"]

FROM with-torch AS package
CMD ["earmark", "stage", "package", "--help"]

FROM with-torch AS evaluate
CMD ["earmark", "stage", "evaluate", "--help"]

FROM with-torch AS evaluate_mismatch
CMD ["earmark", "stage", "evaluate_mismatch", "--help"]

FROM without-torch AS register
CMD ["earmark", "stage", "register", "--help"]

FROM without-torch AS report
CMD ["earmark", "stage", "report", "--help"]

FROM with-torch AS plan
CMD ["earmark", "step", "plan", "--help"]

FROM without-torch AS gather
CMD ["earmark", "step", "gather", "--help"]

FROM with-torch AS publish
CMD ["earmark", "step", "publish", "--help"]

FROM without-torch AS finish
CMD ["earmark", "step", "finish", "--help"]
