"""Vertical speed, track, routes and approaches, measured by the plane's true path."""

import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samp_se_autopilot.flight.state import LateralMode, VerticalMode
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.sim.flight_case import FlightCase
from support.flight import Flight, turn

THRESHOLD = Vec3(-1127.5, 365.5, 13.2)
LANDING = Vec3(-math.sqrt(0.5), -math.sqrt(0.5), 0.0)  # south-west
LEFT = Vec3(-LANDING.y, LANDING.x, 0.0)
CORNERS = [Vec3(0, 0, 300), Vec3(0, 1500, 340), Vec3(1800, 1500, 340), Vec3(3000, 2700, 280)]
ROUTE = "; ".join(f"{x} {y} {z}" for x, y, z in CORNERS[1:])


def on_leg(position, start, end):
    """How far along it, as a share; and how far beside and above it."""
    run, offset = (end - start)._replace(z=0), position - start
    share = offset.dot(run) / run.dot(run)
    return share, abs(offset.cross(run.unit()).z), offset.z - share * (end.z - start.z)


def approaching(out, left, altitude, turned=0.0, **case):
    east, north, _ = THRESHOLD - LANDING * out + LEFT * left
    start = {"east_m": east, "north_m": north, "altitude_m": altitude}
    return FlightCase(heading_deg=(225 + turned) % 360, **start, **case)


def handed_back(flight, patience=500):
    """The plane's height then, and its errors from the centre line and the glide slope."""
    flight.watch(patience, until=lambda: not flight.autopilot.settings.engaged)
    assert flight.status.summary == "disengaged: decision height, you have the plane"
    offset = flight.plane.position - THRESHOLD
    return offset.z, offset.dot(LEFT), offset.z + offset.dot(LANDING) * math.tan(math.radians(3))


@pytest.mark.parametrize("aircraft", ["beagle", "shamal", "andromada"])
@pytest.mark.parametrize(("rate", "target"), [(1, 312), (5, 360), (-6, 230)])
def test_vertical_speed_is_held_in_a_turn_and_captures_the_altitude(aircraft, rate, target):
    flight = Flight(FlightCase(aircraft=aircraft), target_altitude=300)
    flight.fly(10)
    flight.set(vertical_mode="vertical_speed", vertical_speed=abs(rate), target_altitude=target)
    flight.set(target_heading_deg=60)
    moments = flight.watch(18)
    assert flight.status.vertical_mode == VerticalMode.VERTICAL_SPEED
    assert [each.velocity.z for each in moments[12:105]] == pytest.approx([rate] * 93, abs=0.2)
    assert max((each.position.z - target) * math.copysign(1, rate) for each in moments) < 0.2
    assert flight.plane.position.z == pytest.approx(target, abs=0.1)


@pytest.mark.parametrize(("rate", "end"), [(8, 800), (-8, 701)])
def test_with_no_target_a_vertical_speed_runs_to_the_ceiling_or_the_floor(rate, end):
    case = FlightCase(aircraft="shamal", altitude_m=750)
    flight = Flight(case, vertical_mode="vertical_speed", vertical_speed=rate, floor=700)
    assert flight.watch(15)[30].velocity.z == pytest.approx(rate, abs=0.2)
    assert flight.plane.position.z == pytest.approx(end, abs=0.5)


@pytest.mark.parametrize("controller", ["predictive", "classic"])
@pytest.mark.parametrize(("mode", "other"), [("heading", "track"), ("track", "heading")])
def test_in_a_crosswind_one_of_heading_and_track_is_held_with_the_wings_level(
    controller, mode, other
):
    flight = Flight(controller=controller, lateral_mode=mode, target_heading_deg=20)
    flight.blow(wind_speed=30, wind_from_deg=290)
    flight.fly(35)
    assert getattr(flight.now, mode) == pytest.approx(
        20, abs=0.5 if controller == "classic" else 0.1
    )
    assert abs(turn(getattr(flight.now, other), 20)) > 3
    assert abs(flight.now.bank) < 1


@pytest.mark.parametrize(
    "case",
    [FlightCase(), FlightCase(aircraft="stuntplane", round_trip_s=0.5, turbulence="light")],
    ids=["calm", "rough"],
)
def test_a_route_is_flown_within_3_m_cutting_its_corners_and_ends_in_circles(case):
    flight = Flight(case, lateral_mode="route", route=ROUTE)
    flight.blow(wind_speed=15 if case.turbulence else 0)
    moments = flight.watch(200, until=lambda: flight.status.lateral_mode == LateralMode.CIRCLE)
    for start, end in itertools.pairwise(CORNERS):
        places = [on_leg(each.position, start, end) for each in moments]
        straight = [place for place in places if 0.35 < place[0] < 0.65 and place[1] < 300]
        assert len(straight) > 80
        assert max(max(beside, abs(above)) for _, beside, above in straight) < 3
    assert max(each.position.y for each in moments if each.position.x < 1400) < 1503  # no overshoot
    assert min((each.position - CORNERS[1]).length() for each in moments) > 100
    assert (moments[-1].position - CORNERS[-1]).length() < 25

    flight.fly(60)
    circling = flight.watch(75)
    radii = [(each.position - CORNERS[-1]).length() for each in circling]
    assert max(radii) - min(radii) < 6
    assert max(radii) < 600
    assert sum(turn(b.track, a.track) for a, b in itertools.pairwise(circling)) < -360
    assert flight.plane.position.z == pytest.approx(280, abs=1)


@settings(max_examples=8)
@given(st.lists(st.tuples(*[st.integers(-8, 8)] * 2), min_size=1, max_size=4, unique=True))
def test_any_route_comes_to_its_end_however_tight(points):
    route = ";".join(f"{50 * x},{50 * y},{300 + x}" for x, y in points)
    flight = Flight(FlightCase(fps=30), lateral_mode="route", route=route)
    moments = flight.watch(200, until=lambda: flight.status.lateral_mode == LateralMode.CIRCLE)
    assert (flight.status.lateral_mode, flight.status.waypoint) == (LateralMode.CIRCLE, len(points))
    assert all(290 < each.position.z < 310 and abs(each.bank) < 16 for each in moments)


def test_a_route_combines_with_a_vertical_speed_and_survives_other_changes():
    flight = Flight(lateral_mode="route", route=ROUTE)
    flight.watch(60, until=lambda: flight.status.waypoint == 2)
    flight.set(vertical_mode="vertical_speed", vertical_speed=2, target_altitude=250)
    moment = flight.watch(25)[-1]
    assert moment.velocity.z == pytest.approx(-2, abs=0.2)
    assert moment.position.y == pytest.approx(1500, abs=3)
    flight.set(engaged=False)
    flight.set(engaged=True)
    flight.fly(1)
    assert flight.status.modes == "vertical speed, route, waypoint 2"


@pytest.mark.parametrize(
    "case",
    [
        approaching(3000, 600, 120, aircraft="nevada"),
        approaching(4000, -900, 350, -60, aircraft="at-400", round_trip_s=0.5),
        approaching(2000, -100, 100, 180, aircraft="shamal", gear_up=False, turbulence="moderate"),
        approaching(700, 40, 300, aircraft="hydra"),
        approaching(-1500, 0, 40, aircraft="rustler"),
    ],
    ids=["left and low", "right and high", "flying away", "too close", "past the runway"],
)
def test_an_approach_hands_back_at_the_decision_height_within_2_m(case):
    flight = Flight(case, lateral_mode="approach", decision_height=25)
    flight.blow(wind_speed=12, wind_from_deg=300)
    height, beside, above = handed_back(flight)
    assert height == pytest.approx(25, abs=2)
    assert max(abs(beside), abs(above)) < 2
    assert flight.fly(1) == []
    assert flight.autopilot.settings.lateral_mode == "heading"


def test_an_approach_that_is_spoilt_goes_round_again():
    flight = Flight(approaching(1200, 0, 76, aircraft="shamal"), lateral_mode="approach")
    flight.fly(5)
    assert flight.status.modes == "glide slope, approach"
    flight.hold(aileron=0.4)
    flight.fly(2)
    flight.hold(aileron=0, rudder=1)
    moments = flight.watch(10, until=lambda: flight.status.lateral_mode == LateralMode.DOWNWIND)
    flight.hold(rudder=0)
    assert flight.status.lateral_mode == LateralMode.DOWNWIND
    assert min(each.position.z for each in moments + flight.watch(10)) > THRESHOLD.z + 20
    assert handed_back(flight) == pytest.approx((30, 0, 0), abs=2)


def test_classic_flies_the_modes_too_if_loosely():
    flight = Flight(controller="classic", vertical_mode="vertical_speed", vertical_speed=3)
    assert flight.watch(15)[-1].velocity.z == pytest.approx(3, abs=0.5)
    flight = Flight(approaching(3000, 500, 150), controller="classic", lateral_mode="approach")
    assert handed_back(flight) == pytest.approx((30, 0, 0), abs=3)
