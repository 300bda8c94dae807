"""The one way in for sound."""
