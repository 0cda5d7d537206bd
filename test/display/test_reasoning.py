"""What is drawn of real runs, against what the controllers then do."""

import copy
import functools
import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from visualization_msgs.msg import Marker

from samp_se_autopilot import topics
from samp_se_autopilot.display.plane import Plane
from samp_se_autopilot.display.ship import Ship
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.geometry import X_AXIS, ZERO, Vec3, distance_to_segment
from samp_se_autopilot.messages.common import fill_vector, vector_from_ros
from samp_se_autopilot.messages.docking import ship_state_from_ros
from samp_se_autopilot.recording.headless import RecordedDocking, RecordedFlight
from samp_se_autopilot.settings import updated
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_run import dock
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_run import fly
from samp_se_autopilot.sim.scenarios import load_case
from support.display import Screen, texts

RUNS = {
    Plane: (fly, FlightCase, AutopilotSettings(engaged=True), RecordedFlight),
    Ship: (dock, DockingCase, DockingSettings(), RecordedDocking),
}


class Enough(Exception):
    pass


@functools.cache
def published(kind, scenario, seconds, case="", changes=()):
    """The newest message of each topic, some way into a headless run."""
    run, case_kind, defaults, graph = RUNS[kind]
    newest, times = {}, []

    def write(topic, message, log_ns):
        times.append(log_ns)
        if log_ns - times[0] > seconds * 1e9:
            raise Enough
        newest[topic] = message

    with suppress(Enough):
        chosen = load_case(case_kind, scenario, case), updated(defaults, dict(changes))
        run(*chosen, graph=functools.partial(graph, write))
    return {topic: newest[topic] for topic in (kind.STATE, *kind.REASONING) if topic in newest}


def drawn(kind, messages):
    screen = Screen(kind)
    for topic, message in messages.items():
        screen.hear(topic, message)
    return screen.draw()


CLASSIC = (("controller", "classic"),)
SCENES = {
    "route": (Plane, "route", 2),
    "approach": (Plane, "approach", 40),
    "crosswind": (Plane, "crosswind", 10, "track"),
    "obstacles": (Ship, "obstacles", 3, "wall_in_the_way"),
    "hangar": (Ship, "hangar", 3, "in", CLASSIC),
}


def scene(name):
    return SCENES[name][0], copy.deepcopy(published(*SCENES[name]))


def middle(places):
    return sum(places, ZERO) / len(places)


@pytest.mark.parametrize(
    ("changes", "window", "window_deg"),
    [((), 2, 1), ((*CLASSIC, ("classic.altitude_window", 40)), 40, 15)],
)
def test_the_gate_is_the_capture_window_on_the_target_heading(changes, window, window_deg):
    messages = published(Plane, "climbing_turn", 8, "", changes)
    screen, status = drawn(Plane, messages), messages[topics.AUTOPILOT_STATUS]
    gate = screen.places(screen.layer("altitude", Marker.TRIANGLE_LIST)[-1])
    heights = [each.z - status.target_altitude for each in gate]
    assert (min(heights), max(heights)) == pytest.approx((-window, window))

    def off_target(place):
        east, north, _ = place - screen.scene.view.position
        return math.remainder(
            math.degrees(math.atan2(east, north)) - status.target_heading_deg, 360
        )

    sides = min(map(off_target, gate)), max(map(off_target, gate))
    assert sides == pytest.approx((-window_deg, window_deg))
    (pointer,) = screen.layer("heading", Marker.TRIANGLE_LIST)
    assert off_target(screen.places(pointer)[0]) == pytest.approx(0, abs=1e-6)
    assert f"{status.target_heading_deg:03.0f}" in texts(screen.layer("heading"))


def test_the_route_runs_through_its_waypoints():
    screen = drawn(*scene("route"))
    legs = screen.places(screen.layer("route", Marker.LINE_STRIP)[0])
    waypoints = [(0, 1200, 340), (1400, 1200, 340), (2200, 0, 280)]
    assert legs[1:] == [pytest.approx(each, abs=1e-6) for each in waypoints]
    assert "predictive: route, waypoint 1" in texts(screen.layer("mode"))


def test_a_plane_on_the_glide_slope_flies_down_the_line_that_is_drawn():
    screen = drawn(*scene("approach"))
    slope = screen.places(screen.layer("glide_slope", Marker.LINE_STRIP)[0])
    assert distance_to_segment(screen.scene.view.position, *slope) < 3
    assert slope[0] == pytest.approx((-1127.5, 365.5, 13.2))
    decision = screen.places(screen.layer("glide_slope", Marker.LINE_LIST)[-1])
    assert middle(decision).z == pytest.approx(13.2 + 30)


def test_a_west_wind_blows_east():
    screen = drawn(*scene("crosswind"))
    tail, head = screen.places(*screen.layer("wind", Marker.ARROW))
    assert (head - tail).unit() == pytest.approx(X_AXIS, abs=1e-6)
    assert texts(screen.layer("wind")) == "wind 25 m/s"


def test_a_ship_is_on_its_plan_which_ends_in_the_funnel_clear_of_the_obstacles():
    screen = drawn(*scene("obstacles"))
    plan = screen.places(screen.layer("plan")[0])
    (connector,) = screen.places(*screen.layer("vehicle", Marker.CYLINDER))
    assert min(map(functools.partial(distance_to_segment, connector), plan, plan[1:])) < 0.5
    funnel = screen.places(*screen.layer("funnel", Marker.TRIANGLE_LIST))
    assert (min(p.z for p in funnel), max(p.z for p in funnel)) == pytest.approx((0, 4), abs=1e-6)
    assert plan[-1].length() < 0.6

    wall, _ = screen.layer("obstacles", Marker.CUBE)
    assert (*screen.places(wall)[0], *vector_from_ros(wall.scale)) == pytest.approx(
        (70, 0, 20, 6, 80, 60), abs=1e-6
    )
    (station,) = screen.layer("dock", Marker.CUBE)
    assert screen.places(station)[0] == pytest.approx((0, 0, -15), abs=1e-6)
    assert "optimal: waypoint, on a plan" in texts(screen.layer("phase"))


def test_a_saved_route_is_drawn_in_the_frame_of_its_dock():
    screen = drawn(*scene("hangar"))
    route = screen.places(*screen.layer("route", Marker.LINE_STRIP))
    waypoints = [(21, 60, 3), (21, 25, 3), (20, 0, 3), (4, 0, 3)]
    assert route == [pytest.approx(each, abs=1e-6) for each in waypoints]


def test_the_stopping_point_is_where_the_brakes_would_stop_it():
    messages = copy.deepcopy(published(Ship, "flip_and_burn", 0.02, "too_fast_to_brake", CLASSIC))
    state = ship_state_from_ros(messages[topics.SHIP_STATE])
    screen = drawn(Ship, messages)
    stop = middle(screen.places(*screen.layer("stopping_point", Marker.LINE_LIST)))
    assert stop - state.motion.position == pytest.approx((100**2 / (2 * 1.44), 0, 0), abs=15)

    fill_vector(messages[topics.SHIP_STATE].thrust_negative, ZERO)
    screen = drawn(Ship, messages)
    assert "stopping_point" not in screen.layers
    assert "must turn to stop" in texts(screen.layer("phase"))


def test_flames_point_away_from_the_push_and_grow_with_it():
    _, messages = scene("hangar")
    motion, lengths = ship_state_from_ros(messages[topics.SHIP_STATE]).motion, []
    for throttle in (0.5, 1.0):
        fill_vector(messages[topics.SHIP_COMMAND].throttle, Vec3(throttle, 0, 0))
        screen = drawn(Ship, messages)
        places = screen.places(*screen.layer("thrust"))
        along = [motion.attitude.unrotate(each - motion.position).x for each in places]
        assert max(along) == pytest.approx(-4.5)
        lengths.append(max(along) - min(along))
    assert lengths[1] == pytest.approx(2 * lengths[0])
    messages[topics.SHIP_COMMAND].active = False
    assert "thrust" not in drawn(Ship, messages).layers


@pytest.mark.parametrize("name", SCENES)
def test_it_draws_what_it_can_without_any_one_topic_or_all(name):
    kind, messages = scene(name)
    for absent in (*([each] for each in kind.REASONING), kind.REASONING):
        rest = {topic: message for topic, message in messages.items() if topic not in absent}
        layers = drawn(kind, rest).layers
        assert {"vehicle", "ground", "heading" if kind is Plane else "funnel"} <= layers


def test_text_that_rviz_cannot_show_is_made_plain():
    _, messages = scene("hangar")
    messages[topics.DOCKING_SETUP].dock.name = "Hôtel\n基地 " + "x" * 1000
    label = texts(drawn(Ship, messages).layer("dock"))
    assert label.startswith("Hotel??? xxx")
    assert len(label) < 100


def fields(message):
    """Each number and text in it, as its holder and its name."""
    for name, kind in message.get_fields_and_field_types().items():
        value = getattr(message, name)
        if isinstance(value, list):
            yield from (field for each in value[:4] for field in fields(each))
        elif hasattr(value, "get_fields_and_field_types"):
            yield from fields(value)
        elif kind in GARBAGE:
            yield message, name, kind


GARBAGE = {
    "double": [math.nan, math.inf, -math.inf, 0.0, -1.0, 5e-324, 1e-30, 1e7, -1e90, 1e308],
    "uint8": [0, 4, 255],
    "uint16": [0, 65535],
    "uint32": [0, 2**32 - 1],
    "int32": [-(2**31), 2**31 - 1],
    "string": ["", " ", "nan", "-1", "\t°"],
}


@pytest.mark.parametrize("name", SCENES)
@settings(max_examples=25)
@given(random=st.randoms(use_true_random=False), count=st.integers(1, 12))
def test_garbage_in_any_field_is_survived_and_never_reaches_rviz(name, random, count):
    kind, good = SCENES[name][0], published(*SCENES[name])
    screen, topic = drawn(kind, good), random.choice(list(good))
    message = copy.deepcopy(good[topic])
    for holder, field, field_kind in random.choices(list(fields(message)), k=count):
        setattr(holder, field, random.choice(GARBAGE[field_kind]))
    screen.hear(topic, message)
    screen.draw()
    screen.hear(topic, good[topic])
    assert "vehicle" in screen.draw().layers
