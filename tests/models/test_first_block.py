import copy

import pytest
import torch
from torch import nn

from earmark.models.convnet import as_images
from earmark.models.first_block import FirstBlock


@pytest.fixture
def blocks():
    """The fused block, and the same weights in plain layers. Some of the norm's scales are negative."""
    torch.manual_seed(0)
    fused = FirstBlock(6, 4)
    nn.init.normal_(fused.norm.weight)
    nn.init.normal_(fused.norm.bias)
    return fused, copy.deepcopy(nn.Sequential(fused.convolution, fused.norm, nn.MaxPool2d(4, ceil_mode=True)))


@pytest.mark.parametrize("shape", [(5, 32, 40), (1, 30, 37)])
def test_it_gives_the_outputs_gradients_and_statistics_of_the_three_layers(blocks, shape):
    images = as_images(torch.randn(shape).cumsum(2) / 3 + 1)
    outputs = [block(images) for block in blocks]
    torch.testing.assert_close(*outputs, atol=1e-4, rtol=1e-4)
    weights = torch.randn(outputs[0].shape)
    for output in outputs:
        (weights * output).sum().backward()
    for ours, theirs in zip(*(block.parameters() for block in blocks), strict=True):
        torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-2, rtol=1e-3)
    with torch.no_grad():
        torch.testing.assert_close(*(block.eval()(images) for block in blocks), atol=1e-3, rtol=1e-3)
