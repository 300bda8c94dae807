"""Relation networks (Sung et al. 2018): a small network scores each pair of a query and a class."""

from torch import Tensor, nn
from torch.nn.functional import mse_loss

from earmark.pipeline.fewshot.method import FewShotMethod, Pooling, Shape, class_means, convolution, on_each

WIDTH = 64


class RelationNet(FewShotMethod):
    def __init__(self, encoded: Shape, pooling: Pooling = "max") -> None:
        super().__init__(encoded, pooling)
        # A convolution of two maps stacked on their channels is the sum of a convolution of each,
        # which costs one a clip rather than one a pair.
        self.of_query = convolution(self.shape.channels, WIDTH, self.shape)
        self.of_class = convolution(self.shape.channels, WIDTH, self.shape)
        self.relation = nn.Sequential(
            nn.BatchNorm2d(WIDTH),
            nn.ReLU(),
            convolution(WIDTH, WIDTH, self.shape),
            nn.BatchNorm2d(WIDTH),
            nn.ReLU(),
            nn.AdaptiveAvgPool2d(1),
            nn.Flatten(),
            nn.Linear(WIDTH, 1),
        )

    def forward(self, support: Tensor, labels: Tensor, queries: Tensor) -> Tensor:
        classes = on_each(self.of_class, class_means(support, labels))
        pairs = on_each(self.of_query, queries)[:, :, None] + classes[:, None]
        return on_each(self.relation, pairs).squeeze(-1)

    def loss(self, support: Tensor, labels: Tensor, queries: Tensor, targets: Tensor) -> Tensor:
        """Relation scores are regressed onto 1 for a match and 0 otherwise."""
        return mse_loss(self(support, labels, queries).sigmoid(), targets)
