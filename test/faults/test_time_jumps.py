"""Time that jumps, as when a bag loops, a simulator restarts or a clock is set."""

import itertools

import pytest
from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry
from rosgraph_msgs.msg import Clock

from samp_se_autopilot import msg
from samp_se_autopilot.action import Dock
from samp_se_autopilot.flight.state import PlaneState
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.geometry import IDENTITY, Vec3
from samp_se_autopilot.messages.common import fill_stamp
from samp_se_autopilot.messages.docking import ship_state_to_ros
from samp_se_autopilot.messages.flight import plane_state_to_ros
from samp_se_autopilot.nodes import qos
from samp_se_autopilot.sim.docking_faults import Faults
from samp_se_autopilot.sim.docking_world import DockingWorld
from support.docking import Docking, docking_case
from support.flight import Flight

EACH_JUMP = pytest.mark.parametrize("jump_s", [-0.2, -0.9, 3600])


def shifted(seconds):
    return lambda state: state._replace(stamp_ns=state.stamp_ns + round(seconds * SECOND_NS))


@EACH_JUMP
@pytest.mark.parametrize("controller", ["classic", "predictive"])
def test_a_plane_flies_on_and_waits_out_only_a_small_step_back(controller, jump_s):
    flight = Flight(controller=controller, target_altitude=340, target_heading_deg=60)
    flight.fly(2)
    send = flight.world.command
    flight.world.command = lambda rates, stamp: send(rates, stamp - round(jump_s * SECOND_NS))
    assert len(flight.fly(1, shifted(jump_s))) == (24 if jump_s == -0.2 else 30)
    flight.fly(35, shifted(jump_s))
    assert flight.plane.position.z == pytest.approx(340, abs=2)
    assert flight.now.heading == pytest.approx(60, abs=1)


@EACH_JUMP
@pytest.mark.parametrize("controller", ["classic", "optimal"])
def test_a_ship_docks_and_the_jump_counts_against_no_time_limit(controller, jump_s):
    docking = Docking(docking_case("docking_faults", faults=Faults()), controller=controller).dock()
    docking.fly(1.2)
    docking.fly(0.5, shifted(jump_s))
    assert docking.planner.progress.elapsed == pytest.approx(1.6, abs=0.11)
    assert docking.scorer.score(docking.finish(shifted(jump_s))).faults == []


def test_live_nodes_carry_on_when_the_clock_goes_back(ros):
    """States with stamps, and then with none, so that the nodes take their time from /clock."""
    ship = DockingWorld(docking_case()).state()
    plane = PlaneState(0, Vec3(0, 0, 300), IDENTITY, Vec3(50, 0, 0))
    topics = (Clock, "/clock"), (Odometry, "odom"), (msg.ShipState, "ship_state")
    clock, odometry, ship_states = (ros.node.create_publisher(*t, qos.STREAM) for t in topics)
    ticks, is_stamped = itertools.count(600_000), True

    def drive():
        tick, now = next(ticks), Clock()
        fill_stamp(now.clock, now_ns := tick * SECOND_NS // 60)
        clock.publish(now)
        stamp = {"stamp_ns": now_ns if is_stamped else 0}
        odometry.publish(plane_state_to_ros(plane._replace(**stamp), "map", "plane"))
        ship_states.publish(ship_state_to_ros(ship._replace(tick=tick, **stamp), "map"))

    ros.node.create_timer(1 / 60, drive)
    rates, wind = ros.listen(TwistStamped, "cmd_rate"), ros.listen(TwistStamped, "wind")
    commands = ros.listen(msg.ShipCommand, "cmd_ship")
    status = ros.listen(msg.DockingStatus, "docking_planner/status", latched=True)
    ros.start("autopilot", engaged=True, resume_within=60, use_sim_time=True)
    ros.start("turbulence", strength=1, use_sim_time=True)
    ros.start("docking_planner", controller="classic", resume_within=60, use_sim_time=True)
    ros.until(lambda: rates and wind and status and status[-1].ready)
    result = ros.send_goal(Dock, "dock", name="home").get_result_async()
    ros.until(lambda: commands)

    for first_tick, is_stamped in ((300_000, True), (200_000, False), (60, False)):  # noqa: B007
        ticks = itertools.count(first_tick)
        ros.until(lambda first=first_tick: first < commands[-1].tick < first + 6000)
        for heard in (rates, wind, commands):
            heard.clear()
        ros.until(lambda: min(map(len, (rates, wind, commands))) > 15)
        ros.until(lambda: commands[-1].active)
    assert not result.done()
    assert ros.get("autopilot", "engaged") is True
