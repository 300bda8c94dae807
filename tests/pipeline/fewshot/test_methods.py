import math

import pytest
import torch
from torch import nn

from earmark.pipeline.fewshot.learner import METHODS
from earmark.pipeline.fewshot.method import Shape, class_means
from earmark.pipeline.fewshot.methods import soft_kmeans, tpn
from earmark.pipeline.fewshot.methods.attentional import AttentionalProtoNet
from earmark.pipeline.fewshot.methods.matching import MatchingNet
from earmark.pipeline.fewshot.methods.neighbour_kmeans import NeighbourKMeans, smooth_with_neighbours
from earmark.pipeline.fewshot.methods.protonet import ProtoNet
from earmark.pipeline.fewshot.methods.relation import RelationNet
from earmark.pipeline.fewshot.methods.similarity import SimilarityEmbeddingNet, frame_similarity

PLANE = Shape(2, 1, 1)


def points(*rows):
    return torch.tensor(rows, dtype=torch.float32)[None, :, :, None, None]


def on_circle(*degrees):
    return points(*([math.cos(math.radians(d)), math.sin(math.radians(d))] for d in degrees))


def one_hot(*ways):
    return nn.functional.one_hot(torch.tensor(ways)).float()[None]


def test_class_means_allow_unequal_shots():
    means = class_means(points([0, 0], [2, 4], [7, 7]), one_hot(0, 0, 1))
    assert means.flatten(2).tolist() == [[[1, 2], [7, 7]]]


@pytest.mark.parametrize(("pooling", "pooled"), [("max", [5]), ("mean", [3]), ("flatten", [1, 5, 3])])
def test_pooling_acts_on_time(pooling, pooled):
    method = ProtoNet(Shape(1, 1, 3), pooling)
    assert method.pool(torch.tensor([[[[1.0, 5, 3]]]])).flatten().tolist() == pooled
    assert method.shape.frames == len(pooled)


def test_protonet_scores_by_squared_distance_to_the_class_mean():
    # The prototypes are (1, 0) and (0, 3); the query's mean squared differences are 0.5 and 2.5.
    logits = ProtoNet(PLANE)(points([0, 0], [2, 0], [0, 3]), one_hot(0, 0, 1), points([1, 1]))
    assert logits.flatten().tolist() == pytest.approx([-5, -25])


def test_the_loss_is_the_negative_log_of_the_right_class_probability():
    loss = ProtoNet(PLANE).loss(points([0, 0], [0.2, 0]), one_hot(0, 1), points([0, 0]), one_hot(0, 1)[:, :1])
    assert loss.item() == pytest.approx(-math.log(1 / (1 + math.exp(-0.2))))


def test_matching_net_adds_up_the_votes_of_a_class():
    logits = MatchingNet(PLANE)(points([1, 0], [5, 0], [0, 1]), one_hot(0, 0, 1), points([1, 1]))
    assert logits.exp().flatten().tolist() == pytest.approx([2 / 3, 1 / 3], abs=1e-5)


def test_attentional_similarity_weighs_frames_by_a_softmax():
    method = AttentionalProtoNet(Shape(1, 1, 2))
    method.attention = nn.Identity()  # The frames 0 and ln 3 then weigh 1/4 and 3/4.
    assert method.pool(torch.tensor([[[[0, math.log(3)]]]])).item() == pytest.approx(0.75 * math.log(3))


def test_relation_net_reads_each_query_beside_each_class_and_regresses():
    method = RelationNet(Shape(1, 1, 1))
    method.of_query, method.of_class, method.relation = nn.Identity(), nn.Identity(), nn.Flatten()
    task = points([1], [3], [-1]), one_hot(0, 0, 1), points([-2], [1])
    assert method(*task).tolist() == [[[0, -3], [3, 0]]]
    missed = 1 / (1 + math.exp(3))
    expected = (0.25 + missed**2 + (1 - missed) ** 2 + 0.25) / 4
    assert method.loss(*task, one_hot(0, 1)).item() == pytest.approx(expected)


def test_similarity_embedding_reads_the_cosines_between_frames():
    example = torch.tensor([[1.0, 0], [0, 2]])[None, None, :, None]
    query = torch.tensor([[3.0, 0], [4, 1]])[None, None, :, None]
    assert frame_similarity(example, query).flatten().tolist() == pytest.approx([0.6, 0, 0.8, 1])
    method = SimilarityEmbeddingNet(Shape(2, 1, 2))
    method.patterns, method.verdict = nn.Identity(), nn.Identity()
    method.verdict.forward = lambda pooled: pooled.sum(-1, keepdim=True)
    assert method(example, one_hot(0), query).item() == pytest.approx(0.6 + 1)  # The mean, and the maximum.


def test_tpn_links_neighbours_both_ways_and_normalises():
    # Each clip's nearest: 0 -> 1, 1 -> 0, 2 -> 1. The weights are 1 and 1/4, so the degrees 1, 5/4, 1/4.
    far = 2 * math.log(4)
    affinity = tpn.graph(torch.tensor([[0, 0, 9], [0, 0, far], [9, far, 0]]), neighbours=1)
    first, second = 0.8**0.5, 0.2**0.5
    torch.testing.assert_close(affinity, torch.tensor([[0, first, 0], [first, 0, second], [0, second, 0]]))


def test_tpn_propagates_in_closed_form():
    scores = tpn.propagate(torch.tensor([[0.0, 1], [1, 0]]), torch.tensor([[1.0], [0]]), alpha=0.5)
    assert scores.flatten().tolist() == pytest.approx([4 / 3, 2 / 3])


def test_tpn_follows_a_chain_of_queries_past_a_nearer_example():
    chain = points(*([x / 2, 0] for x in range(1, 9)))
    method, task = tpn.TPN(PLANE).eval(), (points([0, 0], [6.5, 0]), one_hot(0, 1), chain)
    method.calibrate(chain[0])
    assert method(*task)[0, -1].argmax() == 1
    assert method.together(*task)[0, -1].argmax() == 0


@pytest.mark.parametrize("scale", [0.01, 1, 100])
def test_tpn_starts_as_sharp_whatever_the_scale_of_the_features(scale):
    torch.manual_seed(0)
    centres, tightness = torch.randn(5, 2) * 4, torch.tensor([0.05, 0.3, 0.3, 0.3, 0.3])[:, None]
    support = points(*(centres + tightness * torch.randn(5, 5, 2)).flatten(0, 1).tolist()) * scale
    method = tpn.TPN(PLANE).eval()
    method.calibrate(support[0])
    logits = method(support, one_hot(*list(range(5)) * 5), points(*centres.tolist()) * scale)
    assert logits[0].argmax(-1).tolist() == list(range(5))


def test_tpn_gives_each_class_its_share_of_the_scores():
    distances, labels = torch.tensor([[[0.0, 9, 1], [9, 0, 2], [1, 2, 0]]]), one_hot(0, 1)
    scores = tpn.spread(distances, labels)
    shares = tpn.TPN(PLANE).logits(distances, labels).softmax(-1)
    torch.testing.assert_close(shares, scores / scores.sum(-1, keepdim=True), atol=1e-4, rtol=0)


def test_only_clips_that_choose_each_other_are_drawn_together():
    # Each round adds half of the other: 0 degrees becomes 26.57, and then 38.66.
    moved = smooth_with_neighbours(on_circle(0, 90, 200).flatten(2), neighbours=1)
    torch.testing.assert_close(moved, on_circle(38.66, 51.34, 200).flatten(2), atol=1e-4, rtol=0)


def test_a_query_follows_its_neighbour_into_the_further_class():
    task = on_circle(0, 90), one_hot(0, 1), on_circle(25, 48, 88, 110)
    assert soft_kmeans.SoftKMeans(PLANE).together(*task).argmax(-1).tolist() == [[0, 1, 1, 1]]
    assert NeighbourKMeans(PLANE).together(*task).argmax(-1).tolist() == [[0, 0, 1, 1]]


def test_soft_kmeans_scores_by_cosine_to_the_mean_direction():
    logits = soft_kmeans.SoftKMeans(PLANE)(on_circle(-30, 30, 90), one_hot(0, 0, 1), 7 * on_circle(60))
    assert (logits / soft_kmeans.SCALE).flatten().tolist() == pytest.approx([0.5, 0.75**0.5])


def test_soft_kmeans_moves_a_prototype_to_its_queries():
    queries = on_circle(*[30, 35, 40] * 4, *[125, 130, 135] * 4, 55)
    method, task = soft_kmeans.SoftKMeans(PLANE), (on_circle(0, 100), one_hot(0, 1), queries)
    assert method(*task)[0, -1].argmax() == 1
    assert method.together(*task)[0, -1].argmax() == 0


def test_soft_kmeans_does_not_split_a_batch_of_one_class():
    queries = on_circle(*range(-20, 41, 2))
    logits = soft_kmeans.SoftKMeans(PLANE).together(on_circle(0, 100), one_hot(0, 1), queries)
    assert not logits.argmax(-1).any()


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("name", METHODS)
def test_working_ahead_on_all_the_clips_changes_no_score(name, together):
    torch.manual_seed(0)
    method = METHODS[name](Shape(16, 3, 5)).eval()
    maps, labels = method.pool(torch.randn(20, 16, 3, 5)), one_hot(0, 1, 1, 2).expand(2, -1, -1)
    support, queries = torch.stack([torch.randperm(20), torch.randperm(20)]).split([4, 16], 1)
    expected = (method.together if together else method)(maps[support], labels, maps[queries])
    torch.testing.assert_close(
        method.among(maps)(support, labels, queries, together), expected, atol=1e-4, rtol=1e-4
    )


@pytest.mark.parametrize("name", METHODS)
def test_an_inductive_score_is_that_of_a_batch_of_one(name):
    torch.manual_seed(0)
    method = METHODS[name](Shape(4, 3, 5)).eval()
    support, queries = (method.pool(torch.rand(count, 4, 3, 5))[None] for count in (5, 4))
    labels = one_hot(0, 1, 1, 2, 2)
    alone = torch.cat([method.together(support, labels, query) for query in queries.split(1, 1)], 1)
    torch.testing.assert_close(method(support, labels, queries), alone, atol=1e-3, rtol=1e-3)
