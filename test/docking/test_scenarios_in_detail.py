"""What each shipped docking scenario is there to show."""

import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.goals import Code, Destination, EventKind, Refusal
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Berth, Waypoint, face_offset
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.geometry import X_AXIS, Vec3
from samp_se_autopilot.sim.docking_run import dock
from samp_se_autopilot.sim.scenarios import load_cases
from support.docking import Docking, docking_case
from support.strategies import directions

both = pytest.mark.parametrize("controller", ["optimal", "classic"])
FILES = "turning_dock", "hangar", "obstacles", "flip_and_burn", "missing_thrusters", "awkward_ships"


def face(world):
    """In the dock's frame."""
    offset = face_offset(world.body.motion, world.case.connector, world.dock)
    return world.dock.orientation.unrotate(offset)


@pytest.mark.parametrize(
    "case", [c for file in FILES for c in load_cases(file)], ids=lambda c: c.id
)
def test_the_feedback_law_can_fly_it_alone(case):
    score = dock(case, DockingSettings(controller="classic"))
    assert score.finished
    assert set(score.faults) <= {"outside_funnel"}


@pytest.mark.parametrize("case", load_cases("turning_dock"), ids=lambda case: case.id)
def test_a_dock_that_turns_or_accelerates_is_met_cleanly_and_soon(case):
    score = dock(case, DockingSettings())
    assert score.faults == []
    assert score.time_s < 10


@both
@pytest.mark.parametrize("way", ["in", "out"])
def test_a_route_is_flown_through_each_waypoint_at_its_speed_without_stopping(controller, way):
    case = docking_case("hangar", way)
    docking = Docking(case, controller=controller)
    docking.dock() if way == "in" else docking.undock()
    track = [(face(world), world.body.motion.velocity.length()) for world in docking.ticks()]
    assert docking.outcomes[-1].code == Code.SUCCEEDED

    route = case.dock.berth.route
    nearest = [
        min(range(len(track)), key=lambda i: (track[i][0] - w.position).length()) for w in route
    ]
    assert nearest == sorted(nearest, reverse=way == "out")
    for waypoint, index in zip(route, nearest, strict=True):
        assert (track[index][0] - waypoint.position).length() < 0.8
    for waypoint, ends in zip(route, itertools.pairwise(nearest), strict=False):
        speeds = [speed for _, speed in track[min(ends) : max(ends)]]
        assert max(speeds[20:-20]) == pytest.approx(waypoint.speed, rel=0.02)
    inner = nearest[1:] if way == "out" else nearest
    assert min(speed for _, speed in track[min(inner) : max(inner)]) > 1


@settings(max_examples=8)
@given(st.lists(directions, min_size=2, max_size=12), st.floats(0.6, 15), st.floats(1, 30))
def test_any_route_is_followed_to_its_end(legs, spacing, speed):
    points = itertools.accumulate(
        [(leg + X_AXIS * 1.5) * spacing for leg in legs], initial=X_AXIS * 6
    )
    route = tuple(Waypoint(point, speed=speed) for point in reversed(list(points)))
    case = docking_case()
    case = case._replace(dock=case.dock._replace(berth=Berth(route=route)))
    docking = Docking(case, controller="classic").dock()
    track = [face(world) for world in docking.ticks()]
    assert docking.score().faults == []
    assert max(min((each - w.position).length() for each in track) for w in route) < 1


def test_a_ship_that_is_in_the_hangar_already_joins_the_route_where_it_is():
    first = Docking(docking_case("hangar", "in")).dock()
    while first.motion.position.y > 15 or first.motion.position.x < 15:
        first.tick()
    docking = Docking(first.world.case._replace(start=first.motion)).dock()
    assert max(world.body.motion.position.y for world in docking.ticks()) < 16
    assert docking.score().faults == []


def test_without_its_route_a_ship_inside_the_outline_only_creeps():
    case = docking_case("hangar", "in")
    start = case.start._replace(position=Vec3(18, 0, 5))
    docking = Docking(case._replace(start=start, dock=case.dock._replace(berth=Berth()))).dock()
    speeds = [world.contact.speed for world in docking.ticks() if world.contact.lateral > 3]
    assert 1.5 < max(speeds) < 2
    assert docking.score().faults == []


@pytest.mark.parametrize(
    "name", ["wall_in_the_way", "crossing_traffic", "long_ship_near_the_ground"]
)
def test_every_corner_of_the_hull_keeps_its_distance_where_a_blind_flight_would_not(name):
    case = docking_case("obstacles", name)
    docking, gaps = Docking(case).dock(), []
    for world in docking.ticks():
        hull = Cuboid.carried(case.hull, docking.motion.position, docking.motion.attitude)
        gaps += [Cuboid.of(each.after(world.time).box).gap_to(hull) for each in case.obstacles]
    assert min(gaps) > 0.1
    assert docking.score().faults == []
    assert "collision" in dock(case, DockingSettings(avoid_obstacles=False)).faults


@both
def test_down_a_shaft_it_is_too_slow_to_do_damage_and_it_undocks_no_higher_than_usual(controller):
    docking = Docking(docking_case("obstacles", "pad_in_a_shaft"), controller=controller).dock()
    contacts = [world.contact for world in docking.ticks()]
    assert max(each.speed for each in contacts if each.height < 20 and each.lateral < 3) < 2
    assert docking.score().faults == []
    assert docking.undock().finish().code == Code.SUCCEEDED
    assert docking.world.contact.height == pytest.approx(4, abs=0.3)


def test_a_barred_way_ends_at_rest_clear_of_the_obstacle_with_the_reason():
    docking = Docking(docking_case("obstacles", "way_barred"), controller="classic").dock()
    assert docking.finish().code == Code.BLOCKED
    assert docking.world.contact.height > 10.5
    assert docking.world.contact.speed < 0.25


def test_it_turns_to_the_recorded_heading_on_the_way_down_unless_told_not_to():
    def headings(**parameters):
        docking = Docking(docking_case("recorded_heading"), **parameters).dock()
        poses = [(w.contact.height, w.body.motion.attitude.rotate(X_AXIS)) for w in docking.ticks()]
        return [(height, math.degrees(nose.angle_to(-X_AXIS))) for height, nose in poses], docking

    flown, docking = headings()
    assert flown[-1][1] < 5
    assert next(height for height, off in flown if off < 45) < 60
    free, other = headings(keep_heading=False)
    assert free[-1][1] > 30
    assert docking.world.time < other.world.time + 0.6


def test_it_flips_to_brake_with_its_main_engine():
    docking = Docking(docking_case("flip_and_burn")).dock()
    assert max(world.contact.angle for world in docking.ticks()) > math.radians(160)
    slow = dock(docking.world.case, DockingSettings(controller="classic"))
    assert docking.score().time_s < slow.time_s / 2


@both
def test_with_its_lift_gone_it_is_handed_back_hovering(controller):
    docking = Docking(docking_case("missing_thrusters", "all_the_lift_lost"), controller=controller)
    outcome = docking.dock().finish()
    assert outcome.code == Code.INCAPABLE
    assert "cannot hover" in outcome.message
    docking.fly(5)
    assert docking.motion.velocity.length() < 0.05
    assert docking.motion.position.z > 0


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("cannot_hover", "cannot hover in its docking attitude: it is 3.60 m/s² short"),
        ("cannot_brake", "cannot brake"),
        ("cannot_turn", "no working gyroscope"),
        ("cannot_hold_its_attitude", "cannot hover in its docking attitude"),
        ("berth_taken", "an obstacle stands where the ship would be docked"),
    ],
)
def test_a_refusal_says_why_and_moves_nothing(name, cause):
    docking = Docking(docking_case("refusals", name))
    with pytest.raises(Refusal, match=cause):
        docking.dock()
    docking.fly(1)
    assert docking.commands == docking.events == []


@pytest.mark.parametrize(
    ("name", "retries", "last"),
    [("locks_at_the_second_try", 1, EventKind.DOCKED), ("never_locks", 2, EventKind.FAILED)],
)
def test_a_lock_is_tried_again_but_not_for_ever(name, retries, last):
    docking = Docking(docking_case("retries", name)).dock()
    assert min(world.contact.height for world in docking.ticks()) > 0
    kinds = [event.kind for event in docking.events]
    assert kinds == [EventKind.STARTED, *[EventKind.RETRYING] * retries, last]
    if last == EventKind.FAILED:
        assert docking.events[-1].outcome.code == Code.NO_LOCK
        assert docking.world.contact.height == pytest.approx(4, abs=0.3)
        assert docking.world.contact.speed < 0.25


@pytest.mark.parametrize("name", ["nan_states", "long_gap", "nan_commands", "planner_killed"])
def test_the_ship_is_released_within_half_a_second_of_an_outage(name):
    docking = Docking(docking_case("docking_faults", name)).dock()
    docking.fly(0.9)
    assert docking.world.in_force
    docking.fly(0.65)
    assert docking.world.in_force is None
    assert all(math.isfinite(sum(each.throttle + each.rates)) for each in docking.commands)


@pytest.mark.parametrize("controller", ["classic", "optimal"])
def test_after_a_gap_the_commands_are_those_of_a_fresh_feedback_law(controller):
    def noting(state):
        states.append(state)
        return state

    states, commands = [], []
    docking = Docking(docking_case("docking_faults", "short_gap"), controller=controller).dock()
    docking.fly(1.9)
    docking.commands.clear()
    docking.fly(1, noting)

    fresh = DockingSupervisor(DockingSettings(controller="classic"), commands.append)
    fresh.step(states[0]._replace(stamp_ns=0), 0.0)
    fresh.dock(Destination("home", "connector", docking.world.dock), print, 0.0)
    for state in states:
        fresh.step(state, 0.0)
    assert commands == docking.commands


def test_losing_power_as_it_locks_still_ends_with_a_release():
    docking = Docking(docking_case("docking_faults", "power_cut_on_lock")).dock()
    assert docking.finish().code == Code.SUCCEEDED
    assert not docking.commands[-1].active
