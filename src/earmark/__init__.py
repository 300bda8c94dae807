"""Learn a sound from a few examples and find it again."""
