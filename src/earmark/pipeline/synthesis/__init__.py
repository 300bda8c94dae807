"""Generated sounds, rooms and noise, and the scenes that the detection networks are trained on."""
