"""Temporal and channel attention (Zhao et al., figure 3b)."""

from torch import Tensor, nn


class Attention(nn.Module):
    """A gate on each channel, then one on each frame. Both start at 1."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        hidden = min(channels, 16)
        self.channel = nn.Sequential(nn.Linear(channels, hidden), nn.ReLU(), nn.Linear(hidden, channels))
        self.temporal = nn.Conv1d(channels, 1, 3, padding=1)
        for parameter in (*self.channel[-1].parameters(), *self.temporal.parameters()):
            nn.init.zeros_(parameter)

    def forward(self, maps: Tensor) -> Tensor:
        """(clip, channel, band, frame), unchanged in shape."""
        summary = maps.mean(2)
        channel_gate = 2 * self.channel(summary.mean(-1)).sigmoid()[:, :, None]
        temporal_gate = 2 * self.temporal(summary * channel_gate).sigmoid()
        return maps * (channel_gate * temporal_gate)[:, :, None]
