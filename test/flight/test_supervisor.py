import itertools
import math

import pytest

from samp_se_autopilot.flight.state import heading_from_yaw
from samp_se_autopilot.flight.supervisor import Mode
from samp_se_autopilot.geometry import Quat, Vec3, is_finite
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.sim.flight_case import FlightCase
from support.flight import Flight
from support.links import silence

NAN = Vec3(math.nan, 0.0, 0.0)
SPOILERS = {
    "position": lambda state: state._replace(position=NAN),
    "velocity": lambda state: state._replace(velocity=Vec3(0.0, math.inf, 0.0)),
    "attitude": lambda state: state._replace(attitude=Quat(0, 0, 0, 0).normalized()),
}


def test_with_no_targets_it_holds_what_it_had_at_each_engagement():
    flight = Flight(FlightCase(aircraft="shamal"))
    flight.fly(30)
    assert flight.plane.position.z == pytest.approx(300, abs=1)
    flight.set(engaged=False)
    flight.hold(rudder=1.0, elevator=0.2)
    assert flight.fly(2) == []
    flight.hold(rudder=0.0, elevator=0.0)
    flight.fly(1)
    flight.set(engaged=True)
    seen = []
    flight.fly(40, lambda state: seen.append(state) or state)
    altitude, yaw = seen[0].position.z, seen[0].attitude.euler()[2]
    assert abs(altitude - 300) > 10
    assert flight.plane.position.z == pytest.approx(altitude, abs=1)
    assert flight.plane.attitude.euler()[2] == pytest.approx(yaw, abs=0.01)


def test_hold_keeps_the_heading_of_the_moment():
    flight = Flight(target_heading_deg=170)
    flight.fly(8)
    heading = heading_from_yaw(flight.plane.attitude.euler()[2])
    flight.set(target_heading_deg="hold")
    flight.fly(20)
    assert heading_from_yaw(flight.plane.attitude.euler()[2]) == pytest.approx(heading, abs=2)


def test_engaged_at_start_waits_for_the_first_state():
    flight = Flight()
    flight.fly(10, silence)
    assert flight.autopilot.status.summary == "waiting: no state has arrived"
    assert flight.fly(1)


def test_engaging_needs_a_fresh_state():
    flight = Flight(engaged=False)
    flight.fly(1)
    flight.fly(1, silence)
    with pytest.raises(InputError, match="cannot engage: the state is stale"):
        flight.set(engaged=True)


@pytest.mark.parametrize("field", SPOILERS)
@pytest.mark.parametrize("seconds", [1 / 30, 5])
def test_nan_is_never_answered_and_hold_recovers(field, seconds):
    flight = Flight()
    flight.fly(20)
    assert flight.fly(seconds, SPOILERS[field]) == []
    if seconds > 1:
        assert "not finite" in flight.autopilot.status.reason
    assert is_finite(*flight.fly(30))
    assert flight.plane.position.z == pytest.approx(300, abs=1)


def test_an_absurd_speed_is_not_flown_on():
    flight = Flight()
    flight.fly(1)
    assert flight.fly(1, lambda state: state._replace(velocity=Vec3(0.0, 5e4, 0.0))) == []
    assert "faster than 1000 m/s" in flight.status.reason


def test_a_stamp_that_stands_still_ends_control():
    flight = Flight()
    flight.fly(2)
    stamp = flight.autopilot.watch.stamp_ns
    assert flight.fly(1, lambda state: state._replace(stamp_ns=stamp)) == []
    assert "stamp does not advance" in flight.autopilot.status.reason


def test_a_long_gap_stays_disengaged_until_the_user_engages():
    flight = Flight()
    flight.fly(2)
    flight.fly(7, silence)
    assert flight.fly(1) == []
    assert flight.autopilot.status.summary == "disengaged: the state is stale"
    flight.set(engaged=True)
    assert flight.fly(1)
    assert flight.autopilot.status.summary == "flying"


def test_time_jumping_back_starts_afresh():
    flight = Flight()
    flight.fly(10)
    assert len(flight.fly(1, lambda s: s._replace(stamp_ns=s.stamp_ns - 9 * 10**9))) == 30


def test_the_speed_gate_leaves_a_slow_plane_to_its_pilot():
    flight = Flight()
    assert flight.fly(1, lambda state: state._replace(velocity=Vec3(0.0, 25.0, 0.0))) == []
    assert flight.autopilot.status.mode == Mode.WAITING
    assert flight.autopilot.status.target_altitude is None  # it must not hold the runway's
    assert flight.fly(1)
    held = flight.autopilot.status.target_altitude
    flight.fly(1, lambda state: state._replace(velocity=Vec3(0.0, 25.0, 0.0)))
    flight.fly(1)
    assert flight.autopilot.status.target_altitude == held


@pytest.mark.parametrize(("controller", "slowest"), [("classic", 25.72), ("predictive", 22)])
def test_a_plane_that_slows_down_is_released_at_its_controllers_limit(controller, slowest):
    flight = Flight(controller=controller)
    flight.fly(1)
    assert flight.fly(0.1, lambda state: state._replace(velocity=Vec3(0.0, slowest + 0.1, 0.0)))
    assert not flight.fly(0.1, lambda state: state._replace(velocity=Vec3(0.0, slowest, 0.0)))
    assert flight.status.summary == f"waiting: the plane is slower than {slowest} m/s"


def test_another_packages_controller_fades_in():
    flight = Flight()
    before = flight.fly(20)[-1]
    flight.set(controller="pull_up")
    commands = flight.fly(1.2)
    assert commands[0] == pytest.approx(before)
    assert max((b - a).length() for a, b in itertools.pairwise(commands)) < 0.03
    assert commands[-1] == (0, -0.2, 0)


@pytest.mark.parametrize("name", ["raises", "not_a_number"])
def test_a_failing_controller_is_replaced_without_missing_a_state(name):
    flight = Flight()
    flight.fly(1)
    flight.set(controller=name)
    commands = flight.fly(1)
    assert len(commands) == 30
    assert is_finite(*commands)
    assert flight.autopilot.settings.controller == "classic"
    assert f"controller {name} failed" in flight.autopilot.status.reason


def test_a_controller_that_cannot_be_loaded_is_refused():
    with pytest.raises(InputError, match=r"missing cannot be loaded.*no_such_module"):
        Flight().set(controller="missing")
