import pytest
from hypothesis import given
from hypothesis import strategies as st

from samp_se_autopilot.docking.envelope import Envelope, approach_speed, stopping_distance
from samp_se_autopilot.docking.model import thrust
from samp_se_autopilot.geometry import IDENTITY, Z_AXIS
from support.docking import docking_case
from support.strategies import attitudes, directions, vectors

SHIP = docking_case().ship


def test_gravity_takes_from_the_lift_and_adds_to_the_descent():
    envelope = Envelope(SHIP, IDENTITY, Z_AXIS * -9.81)
    assert envelope.greatest(Z_AXIS) == pytest.approx(295200 / 18000 - 9.81)
    assert envelope.greatest(-Z_AXIS) == pytest.approx(98400 / 18000 + 9.81)


@given(attitudes, vectors(3), directions)
def test_the_greatest_acceleration_is_reached_with_a_thruster_flat_out(attitude, gravity, way):
    envelope = Envelope(SHIP, attitude, gravity)
    wanted = way * envelope.greatest(way)
    throttle = envelope.throttle(wanted, priority=Z_AXIS)
    reached = attitude.rotate(thrust(SHIP, throttle)) / SHIP.mass + gravity
    assert reached == pytest.approx(wanted, abs=1e-6)
    assert max(map(abs, throttle)) == pytest.approx(1)


@given(st.floats(0, 1e6), st.floats(0.01, 100), st.floats(0.05, 1))
def test_the_ship_can_always_stop_from_its_approach_speed(distance, braking, settling):
    speed = approach_speed(distance, braking, settling)
    assert stopping_distance(speed, braking) <= distance * (1 + 1e-9)
