"""Each fault of the link, on each vehicle, with each controller."""

import math
from typing import get_args

import pytest

from samp_se_autopilot.bench.cuts import fates
from samp_se_autopilot.docking.controller import CONTROLLERS as DOCKING_CONTROLLERS
from samp_se_autopilot.docking.goals import Code
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.flight.controller import CONTROLLERS as FLIGHT_CONTROLLERS
from samp_se_autopilot.geometry import is_finite
from samp_se_autopilot.sim.docking_faults import Faults, Outage
from samp_se_autopilot.sim.docking_world import DockingWorld
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.link import StateFault
from support.data import DATA
from support.docking import Docking, docking_case
from support.flight import Flight

EACH_FAULT = pytest.mark.parametrize("fault", get_args(StateFault))
EACH_PLANE_CONTROLLER = pytest.mark.parametrize("controller", FLIGHT_CONTROLLERS.built_in)
EACH_SHIP_CONTROLLER = pytest.mark.parametrize("controller", DOCKING_CONTROLLERS.built_in)
NO_SIGN_OF_LIFE = {"off": "stale", "stuck": "stamp does not advance", "garbage": "not finite"}


def with_outages(*outages):
    """A shuttle above a pad, which it reaches in 4 to 6 s."""
    return docking_case("docking_faults", faults=Faults(outages=outages))


def with_outage(fault, at_s, for_s=1e6):
    return with_outages(Outage(at_s, for_s, fault))


@pytest.mark.parametrize(
    ("fault", "count", "age", "error"),
    [
        ("none", 168, 0, 0),
        ("off", 0, None, None),
        ("stuck", 168, 168, 0),
        ("garbage", 168, 0, math.nan),
        ("wrong", 168, 0, 30),
        ("slow", 28, 0, 0),
        ("delayed", 144, 24, 0),
        ("intermittent", 84, 0, 0),
    ],
)
def test_a_fault_does_to_the_states_what_the_manual_says(fault, count, age, error):
    world, heard = DockingWorld(with_outage(fault, 0.1)), []
    for _ in range(6 + 168):
        if (state := world.report()) and world.tick >= 6:
            heard.append((world.tick - state.tick, state.motion.position.z))
        world.advance()
    assert len(heard) == pytest.approx(count, abs=1)
    if heard:
        assert heard[-1] == (age, pytest.approx(world.body.motion.position.z + error, nan_ok=True))


def test_outages_saved_under_their_older_names_open_whole():
    outages = docking_case(str(DATA / "outages-1.yaml")).faults.outages
    assert [(each.at_s, each.for_s, each.fault) for each in outages] == [
        (1, 0.5, "off"),
        (2, 1, "off"),
        (3, 2, "garbage"),
        (4, 3, "commands_off"),
        (5, 4, "commands_garbage"),
    ]


@EACH_FAULT
@EACH_PLANE_CONTROLLER
def test_a_plane_is_flown_through_a_fault_or_released(controller, fault):
    targets = {"target_altitude": 300, "target_heading_deg": 0}
    flight = Flight(FlightCase(aircraft="shamal"), controller=controller, **targets)
    flight.fly(10)
    flight.set(target_heading_deg=90)
    flight.fly(1)
    flight.hold(fault=fault)
    moments = flight.watch(0.8)
    sent = len(flight.commands)
    moments += flight.watch(3)
    assert (len(flight.commands) == sent) == (fault in NO_SIGN_OF_LIFE)
    assert NO_SIGN_OF_LIFE.get(fault, "") in flight.status.reason
    flight.hold(fault="none")
    moments += flight.watch(20 if controller == "predictive" else 40)
    assert is_finite(*flight.commands)
    assert max(max(abs(each.bank), abs(each.pitch)) for each in moments) < (
        30 if fault == "delayed" else 20
    )
    within = 0.2 if controller == "predictive" else 1
    assert flight.plane.position.z == pytest.approx(300, abs=within)
    assert flight.now.heading == pytest.approx(90, abs=within)


@pytest.mark.parametrize("fault", NO_SIGN_OF_LIFE)
@EACH_PLANE_CONTROLLER
def test_after_a_long_fault_a_plane_waits_to_be_engaged(controller, fault):
    flight = Flight(controller=controller)
    flight.fly(2)
    flight.hold(fault=fault)
    flight.fly(6.5)
    flight.hold(fault="none")
    assert flight.fly(2) == []
    assert NO_SIGN_OF_LIFE[fault] in flight.status.reason
    flight.set(engaged=True)
    assert len(flight.fly(1)) == 30


@pytest.mark.parametrize("fault", NO_SIGN_OF_LIFE)
@EACH_SHIP_CONTROLLER
def test_a_ship_is_released_and_resumes_only_after_a_short_fault(controller, fault):
    outages = Outage(0.5, 1, fault), Outage(2, 2.5, fault)
    docking = Docking(with_outages(*outages), controller=controller).dock()
    docking.fly(1.05)
    assert docking.world.in_force is None
    docking.fly(0.6)
    assert docking.world.in_force
    outcome = docking.finish()
    assert outcome.code == Code.NO_STATE
    assert NO_SIGN_OF_LIFE[fault] in outcome.message
    docking.fly(3)
    assert docking.world.in_force is None
    assert docking.motion.velocity.length() < 0.2
    docking.dock().fly(0.1)
    assert docking.world.in_force


@pytest.mark.parametrize("fault", ["slow", "delayed"])
@EACH_SHIP_CONTROLLER
def test_a_ship_docks_on_a_poor_link(controller, fault):
    docking = Docking(with_outage(fault, 1, 3), controller=controller).dock()
    assert docking.score().outcome == "docked"
    assert all(each.active for each in docking.commands[:-1])
    assert docking.world.time < 15


@pytest.mark.parametrize("further", [1, 1.3, 1.5, 1.6])
@EACH_SHIP_CONTROLLER
def test_a_ship_docks_on_a_link_that_keeps_dropping(controller, further):
    case = with_outage("intermittent", 0)
    start = case.start._replace(position=case.start.position * further)
    docking = Docking(case._replace(start=start), controller=controller).dock()
    contacts = [world.contact for world in docking.ticks()]
    touch = next((each for each in contacts if each.height < 0 and each.lateral < 10), None)
    assert touch is None or touch.speed < 2
    assert docking.outcomes[-1].code == Code.SUCCEEDED
    assert docking.world.time < 15


def test_plans_are_flown_again_once_the_link_has_held_for_5_s():
    docking = Docking(docking_case("flip_and_burn", faults=Faults(outages=(Outage(0.1, 1),))))
    next(world for world in docking.dock().ticks() if docking.planner.progress.on_plan)
    assert 6.1 < docking.world.time < 7.5


@pytest.mark.parametrize("at_s", [0.5, 1.5])
@EACH_SHIP_CONTROLLER
def test_a_position_that_jumps_ends_the_goal_before_the_ship_is_flown_by_it(controller, at_s):
    docking = Docking(with_outage("wrong", at_s), controller=controller).dock()
    assert docking.finish() == (Code.NO_STATE, "the ship's position jumped by 30 m")
    assert docking.world.time < at_s + 0.05
    docking.fly(5)
    assert docking.world.in_force is None
    assert docking.scorer.score(docking.outcomes[-1]).faults == ["failed"]


@pytest.mark.parametrize("case_id", ["M06", "M18", "M39"])
def test_classic_at_its_slowest_comes_to_rest_unharmed_wherever_the_link_is_cut(case_id):
    settings = DockingSettings(controller="classic", speed_setting=1)
    cuts = fates(docking_case("docking", case_id), settings)
    assert len(cuts) > 5
    assert max(each.impact_mps for each in cuts) < 2
    assert not any(each.is_adrift for each in cuts)
