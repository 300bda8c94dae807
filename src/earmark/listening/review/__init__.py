"""One offline page on which a person sees, hears and judges detections."""
