import math

import pytest
import transforms3d
from hypothesis import given
from hypothesis import strategies as st

from samp_se_autopilot.geometry import X_AXIS, Z_AXIS, Quat, Vec3, is_finite, wrap_angle
from support.strategies import angles, attitudes, directions, vectors


def near(expected):
    return pytest.approx(tuple(expected), abs=1e-7)


@given(angles, angles, angles, vectors(100))
def test_rotation_agrees_with_transforms3d(roll, pitch, yaw, vector):
    matrix = transforms3d.euler.euler2mat(roll, pitch, yaw, "sxyz")
    attitude = Quat.from_euler(roll, pitch, yaw)
    assert attitude.rotate(vector) == near(matrix @ vector)
    assert attitude.unrotate(vector) == near(matrix.T @ vector)


@given(st.floats(-3.1, 3.1), st.floats(-1.5, 1.5), st.floats(-3.1, 3.1))
def test_euler_angles_survive_a_round_trip(roll, pitch, yaw):
    assert Quat.from_euler(roll, pitch, yaw).euler() == near((roll, pitch, yaw))


@given(attitudes, vectors(10))
def test_a_rotation_vector_is_the_same_rotation_the_short_way(attitude, vector):
    rotation = attitude.rotation_vector()
    assert rotation.length() <= math.pi + 1e-9
    assert Quat.from_rotation_vector(rotation).rotate(vector) == near(attitude.rotate(vector))


@given(directions, directions)
def test_between_takes_one_direction_to_another_even_its_opposite(start, end):
    assert Quat.between(start, end).rotate(start) == pytest.approx(end, abs=1e-4)
    assert Quat.between(start, -start).rotate(start) == near(-start)


@given(directions)
def test_facing_points_x_forward_and_z_up(forward):
    up = forward.perpendicular()
    attitude = Quat.facing(forward, up)
    assert attitude.rotate(X_AXIS) == pytest.approx(forward, abs=1e-4)
    assert attitude.rotate(Z_AXIS) == pytest.approx(up, abs=1e-4)


@given(attitudes)
def test_single_axes_are_those_of_the_whole_rotation(attitude):
    assert attitude.forward() == near(attitude.rotate(X_AXIS))
    assert attitude.upward() == near(attitude.unrotate(Z_AXIS))
    assert attitude.axes()[2] == near(attitude.rotate(Z_AXIS))


@given(attitudes, vectors(1.5))
def test_turn_to_finds_the_turn_that_was_made(attitude, rotation):
    assert attitude.turn_to(attitude.turned(rotation)) == near(rotation)


@given(vectors(10), vectors(10), st.floats(0.01, 40))
def test_a_step_towards_a_goal_is_straight_and_never_too_long(start, goal, longest):
    assert start.towards(goal, longest) == near(start + (goal - start).limited(longest))


def test_angles_wrap_the_short_way():
    assert wrap_angle(math.radians(350 - 10)) == pytest.approx(math.radians(-20))


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf, 1e200])
def test_numbers_that_would_overflow_are_not_finite(bad):
    assert is_finite(Vec3(1e9, 0, 0))
    assert not is_finite(Vec3(1, 2, 3), Vec3(0, bad, 0))
    assert not is_finite(Quat(0, 0, 0, 0).normalized())
