"""The figures that Zhao et al. report in "Adaptive Few-Shot Learning Algorithm for Rare Sound Event
Detection", as fractions."""

from itertools import product

_ACCURACY = {
    "MatchingNet": (0.537, 0.670, 0.345, 0.479, 0.510, 0.615, 0.317, 0.430),
    "RelationNet": (0.600, 0.703, 0.417, 0.520, 0.562, 0.745, 0.392, 0.525),
    "SimilarityEmbeddingNet": (0.610, 0.781, 0.452, 0.657, 0.632, 0.785, 0.442, 0.620),
    "ProtoNet": (0.679, 0.830, 0.462, 0.742, 0.662, 0.830, 0.465, 0.722),
    "ProtoNet+AS": (0.740, 0.877, 0.550, 0.765, 0.697, 0.857, 0.515, 0.735),
    "TPN": (0.742, 0.869, 0.552, 0.767, 0.727, 0.861, 0.527, 0.729),
    "ProtoNet+DA": (0.705, 0.833, 0.489, 0.747, 0.698, 0.833, 0.477, 0.721),
    "TA+ProtoNet": (0.702, 0.840, 0.486, 0.748, 0.695, 0.835, 0.501, 0.724),
    "TA+ProtoNet+DA": (0.708, 0.846, 0.509, 0.753, 0.715, 0.848, 0.502, 0.723),
    "TA+ProtoNet+DA (temporal&channel)": (0.716, 0.852, 0.515, 0.757, 0.721, 0.852, 0.513, 0.729),
    "TPN+DA": (0.773, 0.865, 0.601, 0.757, 0.771, 0.866, 0.559, 0.731),
    "TA+TPN": (0.765, 0.871, 0.578, 0.769, 0.763, 0.863, 0.573, 0.732),
    "TA+TPN+DA": (0.802, 0.864, 0.623, 0.761, 0.779, 0.868, 0.593, 0.761),
    "TA+TPN+DA (temporal&channel)": (0.810, 0.872, 0.636, 0.768, 0.786, 0.871, 0.605, 0.767),
}
_AUC = {
    "ProtoNet": (0.712, 0.644, 0.824, 0.729),
    "ProtoNet+AS": (0.736, 0.677, 0.839, 0.750),
    "TPN": (0.747, 0.685, 0.843, 0.748),
    "ProtoNet+DA": (0.752, 0.680, 0.836, 0.739),
    "TA+ProtoNet": (0.759, 0.691, 0.851, 0.763),
    "TA+ProtoNet+DA": (0.762, 0.694, 0.854, 0.761),
    "TA+ProtoNet+DA (temporal&channel)": (0.779, 0.705, 0.857, 0.768),
    "TPN+DA": (0.755, 0.693, 0.848, 0.751),
    "TA+TPN": (0.762, 0.691, 0.854, 0.753),
    "TA+TPN+DA": (0.768, 0.696, 0.850, 0.754),
    "TA+TPN+DA (temporal&channel)": (0.779, 0.705, 0.857, 0.761),
}

TABLE_I = {
    method: dict(zip(product((False, True), (5, 10), (1, 5)), row, strict=True))
    for method, row in _ACCURACY.items()
}
"""Accuracy by method, then by (noisy, ways, shots), on ESC-50 and noiseESC-50."""

TABLE_III = {
    method: dict(zip([("music", 1), ("animal", 1), ("music", 5), ("animal", 5)], row, strict=True))
    for method, row in _AUC.items()
}
"""AUC by method, then by (domain, shots), on AudioSet."""
