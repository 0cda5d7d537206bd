import math

import pytest

from samp_se_autopilot.docking.goals import Code, Outcome, Refusal
from samp_se_autopilot.docking.state import ConnectorStatus, Phase
from samp_se_autopilot.geometry import ZERO, Vec3
from support.docking import Docking, docking_case
from support.links import silence


def docked(scenario="landing_pad"):
    docking = Docking(docking_case(scenario)).dock()
    assert docking.finish().code == Code.SUCCEEDED
    docking.fly(1)
    docking.commands.clear()
    return docking


def refusal(action):
    with pytest.raises(Refusal) as raised:
        action()
    return raised.value.outcome


def test_docking_ends_with_a_release():
    docking = Docking(docking_case()).dock()
    docking.finish()
    assert [command.active for command in docking.commands[-2:]] == [True, False]
    docking.fly(0.1)
    assert docking.world.in_force is None


def test_docking_when_docked_and_undocking_when_free_move_nothing():
    for docking in (docked().dock(), Docking(docking_case()).undock()):
        assert docking.outcomes[-1].code == Code.SUCCEEDED
        docking.fly(1)
        assert docking.commands == []


@pytest.mark.parametrize("scenario", ["landing_pad", "moving_dock"])
def test_undocking_backs_out_along_the_axis_and_it_can_dock_again(scenario):
    docking = docked(scenario).undock()
    assert docking.finish() == (Code.SUCCEEDED, "undocked")
    contact = docking.world.contact
    assert contact.height == pytest.approx(4, abs=0.3)
    assert max(contact.lateral, contact.speed) < 0.3
    assert docking.dock().finish() == (Code.SUCCEEDED, "docked")


def test_docked_elsewhere_it_refuses():
    docking = docked()
    other = docking.world.dock._replace(id="other", position=Vec3(100, 0, 0))
    assert refusal(lambda: docking.dock(other)).code == Code.DOCKED_ELSEWHERE


def test_cancelling_releases_at_once():
    docking = Docking(docking_case()).dock()
    docking.fly(5)
    docking.planner.end(Outcome(Code.CANCELED, "canceled"))
    docking.fly(3 / 60)
    assert docking.world.in_force is None
    docking.fly(10)
    assert docking.world.body.motion.velocity.length() < 0.01


def test_a_new_goal_takes_over_without_letting_go():
    docking = Docking(docking_case()).dock()
    docking.fly(5)
    docking.dock().finish()
    assert [outcome.code for outcome in docking.outcomes] == [Code.PREEMPTED, Code.SUCCEEDED]
    assert all(command.active for command in docking.commands[:-1])


def test_a_refused_goal_leaves_the_one_in_progress_alone():
    docking = Docking(docking_case()).dock()
    too_fast = docking.world.dock._replace(id="", velocity=Vec3(100, 0, 0))
    assert refusal(lambda: docking.dock(too_fast)).code == Code.INCAPABLE
    assert docking.finish().code == Code.SUCCEEDED


@pytest.mark.parametrize(
    ("gravity", "ship", "cause"),
    [
        (20, {}, "cannot hover"),
        (0, {"gyro_torque": 0.0}, "no working gyroscope"),
        (0, {"thrust_positive": ZERO, "thrust_negative": ZERO}, "thrust"),
    ],
)
def test_a_ship_that_cannot_do_it_is_refused_before_it_moves(gravity, ship, cause):
    case = docking_case(gravity=Vec3(0, 0, -gravity))
    docking = Docking(case._replace(ship=case.ship._replace(**ship)))
    outcome = refusal(docking.dock)
    assert outcome.code == Code.INCAPABLE
    assert cause in outcome.message
    assert docking.commands == []


def with_nan_mass(state):
    return state._replace(ship=state.ship._replace(mass=math.nan))


@pytest.mark.parametrize(("link", "cause"), [(silence, "stale"), (with_nan_mass, "not finite")])
def test_losing_the_state_releases_and_a_short_gap_resumes_but_a_long_one_ends(link, cause):
    docking = Docking(docking_case()).dock()
    docking.fly(3)
    docking.fly(0.55, link)
    assert not docking.commands[-1].active
    assert cause in docking.planner.reason
    docking.fly(0.5)
    assert docking.commands[-1].active

    docking.fly(2.1, link)
    assert docking.outcomes[-1].code == Code.NO_STATE
    assert cause in docking.outcomes[-1].message
    assert refusal(docking.dock).code == Code.NO_STATE
    docking.fly(1)
    assert not docking.commands[-1].active


def test_with_nothing_to_lock_to_it_backs_out_and_says_so():
    docking = Docking(docking_case())
    nowhere = docking.world.dock._replace(id="", position=Vec3(50, 0, 20))
    assert docking.dock(nowhere).finish().code == Code.NO_LOCK
    assert docking.phases[-2] == Phase.BACKING_OUT
    assert docking.world.contact.height == pytest.approx(24, abs=0.3)
    assert docking.world.status == ConnectorStatus.UNCONNECTED


def test_a_phase_that_gets_nowhere_times_out():
    docking = Docking(docking_case(gravity=ZERO), controller="dawdles").dock()
    assert docking.finish().code == Code.TIMED_OUT
    assert not docking.commands[-1].active


@pytest.mark.parametrize("name", ["raises", "not_a_number"])
def test_a_failing_controller_is_replaced_and_the_ship_docks(name):
    docking = Docking(docking_case(), controller=name).dock()
    assert docking.finish().code == Code.SUCCEEDED
    assert docking.planner.settings.controller == "classic"


def test_a_moving_dock_that_is_no_longer_reported_is_taken_to_carry_on():
    docking = Docking(docking_case("moving_dock")).dock()
    docking.fly(1)
    assert docking.finish(lambda state: state._replace(docks=())).code == Code.SUCCEEDED


def test_losing_the_connector_ends_the_goal():
    docking = Docking(docking_case()).dock()
    docking.fly(1)
    assert docking.finish(lambda state: state._replace(connectors=())).code == Code.TARGET_LOST
    assert not docking.commands[-1].active
