"""Learning a sound from examples and finding it in recordings. Nothing here needs torch."""
