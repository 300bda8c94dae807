"""Few-shot detection of acoustic sequences as Kowtha et al. describe it in their section 4."""
