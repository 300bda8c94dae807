"""Few-shot detection tasks cut from labelled recordings, and what a served model scores on them."""
