"""One training loop, and what each model learns in it."""
