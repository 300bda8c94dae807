# The images of the Kubeflow pipeline. `earmark images` builds them all; by hand, from the repository's top:
#   docker build --file docker/Dockerfile --target distill .
# Libraries lie below earmark's own code, so an edit rebuilds only a thin layer.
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

FROM base AS package
COPY . /build/
RUN --mount=type=secret,id=ca --mount=type=secret,id=pip \
    pip.sh install --no-deps --prefix /package /build

FROM libraries AS without-torch
COPY --from=package /package /opt/venv
ARG EARMARK_COMMIT=
ENV EARMARK_COMMIT=$EARMARK_COMMIT
USER 10001
WORKDIR /home/earmark

FROM torch-libraries AS with-torch
COPY --from=package /package /opt/venv
ARG EARMARK_COMMIT=
ENV EARMARK_COMMIT=$EARMARK_COMMIT
USER 10001
WORKDIR /home/earmark

