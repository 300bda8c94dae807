"""How the networks' outputs line up with time. Training and detection both keep to these."""

from earmark.audio.mel import HOP, RATE

STRIDE = 2
"""Mel frames between two steps of the fine network."""
STEP = STRIDE * HOP / RATE
"""The same in seconds."""
BEHIND, AHEAD = 128, 12
"""Steps on either side that a step of the fine network can hear."""
PATCH = 96
"""Mel frames that the semantic network hears at once."""
SEMANTIC_HOP = 32
"""Mel frames between two frames of the semantic network."""
