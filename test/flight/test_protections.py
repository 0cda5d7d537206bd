import pytest

from samp_se_autopilot.flight.state import Protection
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.sim.aircraft import fleet
from samp_se_autopilot.sim.flight_case import FlightCase
from support.flight import Flight


@pytest.mark.parametrize(
    ("aircraft", "gear_up"),
    [
        ("cropduster", True),
        ("rustler", True),
        ("nevada", True),
        ("at-400", True),
        ("at-400", False),
    ],
)
def test_a_climb_without_the_power_for_it_never_becomes_a_sink(aircraft, gear_up):
    case = FlightCase(aircraft=aircraft, throttle=0, gear_up=gear_up)
    flight = Flight(case, target_altitude=790)
    moments = flight.watch(50)[10:]
    assert min(each.velocity.z for each in moments) > 0
    assert min(each.velocity.length() for each in moments) > 26
    assert flight.status.protection == Protection.LOW_SPEED


@pytest.mark.parametrize("aircraft", ["rustler", "nevada"])
def test_a_slow_plane_that_has_the_power_is_not_kept_from_climbing(aircraft):
    flight = Flight(FlightCase(aircraft=aircraft), target_altitude=300)
    flight.fly(10)
    flight.hold(gear_up=False)
    flight.fly(40)
    flight.set(target_altitude=400)
    assert flight.watch(25)[-1].position.z == pytest.approx(400, abs=0.5)


def test_with_no_thrust_it_glides_under_control_as_far_as_the_floor():
    flight = Flight(FlightCase(throttle=-1), floor=220)
    moments = flight.watch(60, until=lambda: flight.status.reason.startswith("the plane is slower"))
    assert moments[-1].time > 10
    assert min(each.position.z for each in moments) > 220
    assert moments[-1].position.z < 223


@pytest.mark.parametrize("aircraft", fleet())
def test_a_descent_stops_above_the_floor(aircraft):
    flight = Flight(FlightCase(aircraft=aircraft, round_trip_s=0.3), floor=260, target_altitude=0)
    assert min(each.position.z for each in flight.watch(12)) > 260
    assert flight.plane.position.z < 262
    assert flight.status.protection == Protection.FLOOR


def test_a_route_stays_above_the_floor_and_a_plane_below_it_climbs():
    flight = Flight(floor=320, lateral_mode="route", route="0 1000 100")
    assert min(each.position.z for each in flight.watch(20)[50:]) > 320


@pytest.mark.parametrize("aircraft", ["stuntplane", "hydra", "at-400"])
@pytest.mark.parametrize(
    "stick", [{"elevator": -1}, {"aileron": 1}, {"aileron": -1, "elevator": 1}]
)
def test_the_stick_cannot_take_the_plane_through_the_floor(aircraft, stick):
    flight = Flight(FlightCase(aircraft=aircraft), floor=240)
    flight.fly(5)
    flight.hold(**stick)
    assert min(each.position.z for each in flight.watch(15)) > 240


def test_the_stick_cannot_pull_the_plane_up_into_a_sink():
    flight = Flight()
    flight.fly(5)
    flight.hold(elevator=1)
    moments = flight.watch(15)
    assert max(each.pitch for each in moments) > 20
    assert min(each.velocity.length() for each in moments) > 25


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"target_altitude": 800.5}, "target of 800.5 m is above the ceiling of 800 m, where the"),
        ({"lateral_mode": "route", "route": "0 0 900"}, "waypoint at 900 m is above the ceiling"),
        ({"floor": 900}, "floor of 900 m is above the ceiling"),
        ({"ceiling": 250}, "target of 300 m is above the ceiling of 250 m$"),
        ({"lateral_mode": "approach", "floor": 50}, "descends to 43.2 m, but the floor is 50 m"),
    ],
)
def test_what_cannot_be_flown_is_refused_with_the_reason(parameters, reason):
    flight = Flight(target_altitude=300)
    before = flight.autopilot.settings
    with pytest.raises(InputError, match=reason):
        flight.set(**parameters)
    assert flight.autopilot.settings is before


def test_the_ceiling_itself_can_be_held_and_a_plane_above_it_is_brought_down():
    flight = Flight(FlightCase(aircraft="shamal", altitude_m=830))
    assert all(abs(each.position.z - 800) < 1 for each in flight.watch(30)[150:])
    assert flight.status.protection == Protection.CEILING
