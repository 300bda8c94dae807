"""Events, the files that hold them, and how detections compare with them."""
