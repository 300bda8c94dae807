"""Many channels into one, without losing the sound to a dead or phase-inverted channel.

The mix is the mean of the live channels, each turned to the polarity of the loudest. Both are judged
from the covariance of everything heard so far, in blocks counted from the start of the recording, so
the result is the same however the audio is chunked, and a live stream waits for one block at most.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

BLOCKS_A_SECOND = 20
DEAD_BELOW = 1e-5
"""A channel's energy, as a share of the loudest channel's."""
INVERTED_BELOW = -0.3
"""A channel's correlation with the loudest channel."""


def mix(chunks: Iterable[NDArray[np.float32]], channels: int, rate: int) -> Iterator[NDArray[np.float32]]:
    """chunks: (channel, sample). Yields (sample,)."""
    heard = np.zeros((1, channels, channels))
    for blocks in _blocks(chunks, channels, rate // BLOCKS_A_SECOND):
        centred = blocks - blocks.mean(axis=-1, keepdims=True)
        heard = np.concatenate([heard[-1:], np.einsum("bis,bjs->bij", centred, centred)]).cumsum(axis=0)
        yield np.einsum("bc,bcs->bs", _weights(heard[1:]), blocks).ravel()


def _weights(covariance: NDArray[np.float64]) -> NDArray[np.float32]:
    """(block, channel, channel) -> (block, channel). The first live channel keeps its polarity."""
    block = np.arange(len(covariance))
    energy = covariance.diagonal(axis1=1, axis2=2)
    loudest = energy.max(axis=1, keepdims=True)
    live = energy >= DEAD_BELOW * loudest
    inverted = covariance[block, energy.argmax(axis=1)] < INVERTED_BELOW * np.sqrt(energy * loudest)
    signs = np.where(inverted == inverted[block, live.argmax(axis=1), None], 1, -1)
    return np.asarray(signs * live / live.sum(axis=1, keepdims=True), dtype=np.float32)


def _blocks(chunks: Iterable[NDArray[np.float32]], channels: int, size: int) -> Iterator[NDArray[np.float32]]:
    """Regroup into (block, channel, sample); the recording's last block may be shorter."""
    held = np.empty((channels, 0), np.float32)
    for chunk in chunks:
        held = np.concatenate([held, chunk], axis=1)
        if whole := held.shape[1] // size * size:
            yield held[:, :whole].reshape(channels, -1, size).swapaxes(0, 1)
            held = held[:, whole:]
    if held.size:
        yield held[None]
