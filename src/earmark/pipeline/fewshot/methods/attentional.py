"""ProtoNet with attentional similarity (Chou et al. 2019): each clip says which of its frames matter."""

from torch import Tensor, nn

from earmark.pipeline.fewshot.method import Pooling, Shape
from earmark.pipeline.fewshot.methods.protonet import ProtoNet


class AttentionalProtoNet(ProtoNet):
    framewise = True

    def __init__(self, encoded: Shape, pooling: Pooling = "max") -> None:
        super().__init__(encoded._replace(frames=1), pooling)
        self.attention = nn.Sequential(
            nn.Conv1d(encoded.channels * encoded.bands, 32, 3, padding=1), nn.ReLU(), nn.Conv1d(32, 1, 1)
        )

    def pool(self, maps: Tensor) -> Tensor:
        weights = self.attention(maps.flatten(1, 2)).softmax(-1)
        return (maps * weights[:, None]).sum(-1, keepdim=True)
