import itertools

from hypothesis import assume, given
from hypothesis import strategies as st

from samp_se_autopilot.docking import detour
from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.state import Box
from samp_se_autopilot.geometry import ZERO, Vec3
from support.strategies import attitudes, vectors

sizes = st.builds(Vec3, *[st.floats(0.5, 30)] * 3)
cuboids = st.builds(Box, vectors(25), attitudes, sizes).map(Cuboid.of)


def corners(box):
    signs = itertools.product((-1, 1), repeat=3)
    return [box.centre + box.vector(box.half.times(Vec3(*each))) for each in signs]


def pierces(box, other):
    """Two boxes overlap exactly when an edge of one meets the other."""
    return any(other.crossing(*ends) for ends in itertools.combinations(corners(box), 2))


@given(cuboids, cuboids)
def test_the_gap_is_negative_exactly_when_two_boxes_overlap(one, other):
    gap = one.gap_to(other)
    assume(abs(gap) > 1e-6)
    assert (gap < 0) == (pierces(one, other) or pierces(other, one))
    assert gap <= min((a - b).length() for a in corners(one) for b in corners(other)) + 1e-9


@given(cuboids, cuboids, vectors(60))
def test_a_body_whose_origin_is_outside_the_grown_box_touches_nothing(solid, body, place):
    assume(solid.grown(body).outside_by(place) > 1e-6)
    assert solid.gap_to(body._replace(centre=body.centre + place)) > 0


@given(cuboids, vectors(60))
def test_the_ball_round_a_box_sets_aside_no_point_that_is_in_it(box, point):
    assert max(map(box.beyond_ball, corners(box))) < 1e-9
    assert box.contains(point) == (box.outside_by(point) < 0)


@given(st.lists(cuboids, min_size=1, max_size=6))
def test_there_is_a_way_round_any_cluster_and_it_enters_no_box(boxes):
    start, goal = Vec3(-80, 1, 2), Vec3(80, -3, 1)
    legs = list(itertools.pairwise([start, *detour.find(start, goal, boxes), goal]))
    assert not any(box.padded(0.9).crossing(*leg) for box in boxes for leg in legs)
    assert sum((b - a).length() for a, b in legs) < 240


def test_there_is_no_way_into_a_closed_room():
    sides = [Vec3(*[float(i == j) for j in range(3)]) for i in range(3)]
    walls = [
        Box(side * (10 * sign), size=Vec3(22, 22, 22) - side * 20)
        for side in sides
        for sign in (-1, 1)
    ]
    assert detour.find(Vec3(50, 0, 0), ZERO, [Cuboid.of(wall) for wall in walls]) is None
