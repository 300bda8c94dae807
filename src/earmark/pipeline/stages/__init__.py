"""One module a pipeline stage: its parameters, its artifacts and a call into the library."""
