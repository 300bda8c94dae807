"""Few-shot classification: episodes, the methods that solve them, and Zhao et al.'s additions."""
