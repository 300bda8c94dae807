"""Detections as counts and rates by site and time, given the effort that went into them."""
