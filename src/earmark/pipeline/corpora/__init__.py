"""Data sets: one reader for each layout, and the one form in which training meets them all."""
