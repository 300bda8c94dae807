"""How the networks' outputs line up with time. Training and detection both keep to these."""

from earmark.listening.audio.mel import HOP

STRIDE = 4
"""Mel frames between two frames of the embedding."""
EMBEDDING_STEP = STRIDE * HOP
"""The same in samples. Frame `k` is centred on sample `k * EMBEDDING_STEP`."""
EMBEDDING_BEHIND, EMBEDDING_AHEAD = 85, 10
"""Frames on either side that a frame of the embedding depends on."""
DETECTOR_BEHIND, DETECTOR_AHEAD = 174, 16
"""The same for a frame of the detector's output."""
ANCHOR_REACH = 13
"""The most frames by which the frame that detects an event precedes its offset."""
PATCH = 96
"""Mel frames that the semantic network takes at once."""
SEMANTIC_HOP = 32
"""Mel frames between two frames of the semantic network."""
