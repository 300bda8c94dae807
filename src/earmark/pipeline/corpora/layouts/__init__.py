"""One reader for each way that a data set is laid out. Each gives a Listing."""
