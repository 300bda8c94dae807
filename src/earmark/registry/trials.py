"""The names under which a model's card and `package` know its figures."""

from earmark.evaluation.trials import GENERATED, KINDS, figure_name, figures

__all__ = ["GENERATED", "KINDS", "figure_name", "figures"]
