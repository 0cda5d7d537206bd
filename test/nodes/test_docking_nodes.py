"""The planner and the ship, each in a process of its own."""

import os
import signal
from pathlib import Path

import pytest
from action_msgs.msg import GoalStatus
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import PoseStamped
from std_srvs.srv import Trigger

from samp_se_autopilot.action import Dock, Undock
from samp_se_autopilot.messages.common import fill_pose
from samp_se_autopilot.msg import DockingEvent, DockingStatus, Outcome, ShipCommand
from samp_se_autopilot.srv import ForgetLocation, ListLocations, SaveLocation
from support.docking import docking_case

PLANNER = "docking_planner"


class Ship:
    def __init__(self, ros, speed=2, scenario="landing_pad", **parameters):
        self.status = ros.listen(DockingStatus, f"{PLANNER}/status", latched=True)
        self.commands = ros.listen(ShipCommand, "cmd_ship")
        self.events = ros.listen(DockingEvent, f"{PLANNER}/events")
        self.planner = ros.start(PLANNER, **{"controller": "classic", **parameters})
        self.sim = ros.start("ship_sim", real_time_factor=speed, scenario=scenario)
        ros.until(lambda: self.status and self.status[-1].ready)

    def is_commanded(self):
        return bool(self.commands) and self.commands[-1].active


def test_dock_save_undock_and_return_by_parameter(ros, tmp_path):
    ship, feedback, name = Ship(ros), [], "bay #1; `¬` 🚀"
    assert "not docked" in ros.call(SaveLocation, f"{PLANNER}/save_location", name=name).message

    goal = ros.send_goal(Dock, "dock", feedback.append, name="home")
    assert ros.outcome(goal).code == Outcome.SUCCEEDED
    phases = list(dict.fromkeys(each.feedback.status.phase for each in feedback))
    assert phases[-3:] == [DockingStatus.CORRECTION, DockingStatus.WAYPOINT, DockingStatus.LANDING]

    assert ros.call(SaveLocation, f"{PLANNER}/save_location", name=name).success
    (location,) = ros.call(ListLocations, f"{PLANNER}/list_locations").locations
    assert location.names == [name]
    assert (tmp_path / f"data/samp_se_autopilot{ros.namespace}/locations.yaml").exists()

    assert ros.outcome(ros.send_goal(Undock, "undock")).message == "undocked"
    assert ros.set(PLANNER, target=name).successful
    ros.until(lambda: ros.get(PLANNER, "target") == "")
    ros.until(lambda: ship.status[-1].docked)

    kinds = DockingEvent.STARTED, DockingEvent.DOCKED, DockingEvent.UNDOCKING, DockingEvent.UNDOCKED
    ros.until(lambda: [each.kind for each in ship.events] == [*kinds, *kinds[:2]])
    assert ship.events[-1].target == name

    assert ros.call(ForgetLocation, f"{PLANNER}/forget_location", name=name).success
    assert not ros.call(ForgetLocation, f"{PLANNER}/forget_location", name=name).success
    assert ros.call(Trigger, f"{PLANNER}/clear_locations").success


def test_docking_by_pose(ros):
    Ship(ros)
    dock, pose = docking_case().dock, PoseStamped()
    fill_pose(pose.pose, dock.position, dock.orientation)
    assert ros.outcome(ros.send_goal(Dock, "dock", pose=pose)).code == Outcome.INVALID_GOAL
    pose.header.frame_id = "elsewhere"
    assert "'map'" in ros.outcome(ros.send_goal(Dock, "dock", use_pose=True, pose=pose)).message
    pose.header.frame_id = "map"
    goal = ros.send_goal(Dock, "dock", use_pose=True, pose=pose)
    assert ros.outcome(goal).code == Outcome.SUCCEEDED


def test_every_way_of_stopping_a_goal_releases_the_ship(ros):
    ship = Ship(ros, speed=1, top_speed=1)

    def under_way():
        goal = ros.send_goal(Dock, "dock", name="home")
        ros.until(ship.is_commanded)
        return goal

    goal = under_way()
    ros.result(goal.cancel_goal_async())
    result = ros.result(goal.get_result_async())
    assert (result.status, result.result.outcome.code) == (
        GoalStatus.STATUS_CANCELED,
        Outcome.CANCELED,
    )
    ros.until(lambda: not ship.is_commanded())

    goal = under_way()
    assert ros.set(PLANNER, target="home").successful
    assert ros.outcome(goal).code == Outcome.PREEMPTED
    assert ros.set(PLANNER, target="").successful
    ros.until(lambda: not ship.is_commanded())

    result = under_way().get_result_async()
    assert ros.get(PLANNER, "target") == ""
    assert ros.interrupt(ship.planner) == 0
    assert ros.result(result).result.outcome.code == Outcome.SHUTDOWN
    ros.until(lambda: not ship.is_commanded())
    assert "Traceback" not in ros.output(ship.planner)


def test_bad_goals_get_a_code_and_a_target_at_start_up_is_never_flown(ros, tmp_path):
    file = tmp_path / "mine.yaml"
    ship = Ship(ros, target="home", locations_file=str(file))
    assert ros.get(PLANNER, "target") == ""
    outcome = ros.outcome(ros.send_goal(Dock, "dock", name="hom"))
    assert outcome.code == Outcome.UNKNOWN_LOCATION
    assert "['home']" in outcome.message
    ros.until(
        lambda: [(e.kind, e.outcome) for e in ship.events] == [(DockingEvent.FAILED, outcome)]
    )
    assert "no location is named 'hom'" in ros.set(PLANNER, target="hom").reason

    file.write_text("locations: [")
    assert (
        ros.outcome(ros.send_goal(Dock, "dock", name="home")).code == Outcome.LOCATIONS_UNREADABLE
    )
    assert str(file) in ros.call(Trigger, f"{PLANNER}/clear_locations").message
    assert ship.commands == []


@pytest.mark.parametrize("victim", ["planner", "sim"])
def test_killing_either_node_ends_control(ros, victim):
    diagnostics, ship = ros.listen(DiagnosticArray, "/diagnostics"), Ship(ros, 1, top_speed=1)

    def sim_says():
        ours = [d.status[0] for d in diagnostics if d.status[0].name == f"{ros.namespace}/ship_sim"]
        return ours and ours[-1].message

    goal = ros.send_goal(Dock, "dock", name="home")
    ros.until(lambda: sim_says() == "under command")
    getattr(ship, victim).kill()
    if victim == "planner":
        ros.until(lambda: sim_says() == "released")
    else:
        assert ros.outcome(goal) == Outcome(code=Outcome.NO_STATE, message="the state is stale")
        assert not ship.is_commanded()


def solver_of(planner):
    tasks = Path(f"/proc/{planner.pid}/task").glob("*/children")
    return next((int(pid) for task in tasks for pid in task.read_text().split()), None)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_optimal_flies_a_plan_outlives_its_solver_and_leaves_none_behind(ros):
    ship = Ship(ros, speed=1, controller="optimal", top_speed=8)
    first = solver_of(ship.planner)
    os.kill(first, signal.SIGKILL)
    goal = ros.send_goal(Dock, "dock", name="home")
    ros.until(lambda: ship.status[-1].on_plan)
    second = solver_of(ship.planner)
    assert second not in (first, None)

    assert ros.set(PLANNER, top_speed=100.0).successful
    assert ros.outcome(goal).code == Outcome.SUCCEEDED
    ship.planner.kill()
    ros.until(lambda: not is_running(second))


def test_with_its_solver_frozen_optimal_says_so_and_flies_the_scenarios_route(ros):
    ship = Ship(ros, speed=3, scenario="hangar", controller="optimal")
    solver = solver_of(ship.planner)
    os.kill(solver, signal.SIGSTOP)
    try:
        assert ros.outcome(ros.send_goal(Dock, "dock", name="home")).code == Outcome.SUCCEEDED
    finally:
        os.kill(solver, signal.SIGKILL)
    assert any(status.late_plans for status in ship.status)
    assert not any(status.on_plan for status in ship.status)
    door = next(each.waypoint for each in ship.status if each.phase == DockingStatus.WAYPOINT)
    assert (door.x, door.y, door.z) == pytest.approx((21, 60, 3))
