"""What the light install runs: from audio to events, labels and counts. It needs no torch."""
