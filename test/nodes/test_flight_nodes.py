"""The autopilot, the turbulence and the plane, each in a process of its own."""

import math
import signal

import pytest
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry
from rosgraph_msgs.msg import Clock

from samp_se_autopilot.flight.state import PlaneState, heading_from_yaw
from samp_se_autopilot.geometry import IDENTITY, Vec3
from samp_se_autopilot.messages.flight import plane_state_from_ros, plane_state_to_ros
from samp_se_autopilot.msg import AutopilotInternals, AutopilotStatus, PilotInput
from samp_se_autopilot.nodes import qos


def is_at(odometry, altitude, heading):
    state = plane_state_from_ros(odometry)
    turn = math.remainder(heading_from_yaw(state.attitude.euler()[2]) - heading, 360)
    return abs(state.position.z - altitude) < 2 and abs(turn) < 1


def test_targets_set_in_flight_are_reached_in_turbulence(ros):
    odometry, wind = ros.listen(Odometry, "odom"), ros.listen(TwistStamped, "wind")
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    nodes = [
        ros.start("autopilot", engaged=True, target_altitude=300),
        ros.start("turbulence", strength=0.5),
        ros.start("plane_sim", aircraft="Shamal", real_time_factor=3),
    ]
    ros.until(lambda: status and wind and wind[-1].twist.linear.z != 0)
    assert ros.set("autopilot", target_altitude=340, target_heading_deg="3.3e2").successful
    ros.until(lambda: odometry and is_at(odometry[-1], 340, 330))
    assert (status[-1].target_altitude, status[-1].target_heading_deg) == (340, 330)

    assert ros.set("turbulence", strength=0).successful
    ros.until(lambda: wind[-1].twist.linear.z == 0)
    for node in nodes:
        assert ros.interrupt(node) == 0
        assert "Traceback" not in ros.output(node)
    ros.until(lambda: status[-1].mode == AutopilotStatus.DISENGAGED)


def test_a_scenarios_events_play_live_and_the_status_shows_the_modes(ros, tmp_path):
    (tmp_path / "events.yaml").write_text("""
format: flight-cases/1
cases:
  - events:
      - {at_s: 0, autopilot: {target_altitude: 900}}
      - {at_s: 0, autopilot: {lateral_mode: route, route: 0 5000 320}, turbulence: {wind_speed: 9}}
      - {at_s: 3, plane_sim: {elevator: 0.2}}
""")
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    wind = ros.listen(TwistStamped, "wind")
    internals = ros.listen(AutopilotInternals, "autopilot/internals")
    ros.start("autopilot", engaged=True)
    ros.start("turbulence", strength=0)
    plane = ros.start("plane_sim", scenario=str(tmp_path / "events.yaml"), round_trip_s=0.3)
    ros.until(lambda: status and status[-1].takeover and wind and internals)
    assert (status[-1].lateral_mode, status[-1].vertical_mode) == (2, 2)
    assert (status[-1].path, status[-1].waypoint) == ("0 5000 320", 1)
    assert (status[-1].controller, status[-1].target_altitude) == ("predictive", 320)
    ros.until(lambda: wind[-1].twist.linear.x == pytest.approx(9))
    ros.until(lambda: 0.28 < internals[-1].round_trip < 0.4)
    assert "the scenario was refused: a target of 900 m" in ros.output(plane)


def test_the_autopilot_needs_only_odom_and_answers_with_its_stamp(ros):
    ros.start("autopilot", engaged=True, controller="classic", target_altitude=500)
    commands = ros.listen(TwistStamped, "cmd_rate")
    internals = ros.listen(AutopilotInternals, "autopilot/internals")
    publisher, sent = ros.node.create_publisher(Odometry, "odom", qos.NEWEST), []

    def publish():
        state = PlaneState(
            10**9 + len(sent) * 33_000_001, Vec3(0, 0, 300), IDENTITY, Vec3(50, 0, 0)
        )
        sent.append(plane_state_to_ros(state, "map", "plane"))
        publisher.publish(sent[-1])

    ros.node.create_timer(1 / 30, publish)
    ros.until(lambda: commands and internals)
    assert commands[-1].header.stamp in [each.header.stamp for each in sent]
    assert commands[-1].header.frame_id == "plane"
    assert commands[-1].twist.angular.y == pytest.approx(-0.5, abs=1e-3)  # nose up
    assert internals[-1].altitude_progress == 1


def test_a_bad_value_is_refused_with_a_reason_and_nothing_changes(ros):
    ros.start("autopilot", target_altitude=250)
    for values, reason in [
        ({"target_altitude": math.nan}, "10000"),
        ({"target_altitude": "high"}, "must be a number from 0 to 10000, or hold"),
        ({"target_altitude": 100, "controller": "clasic"}, "must be classic"),
        ({"target_altitude": None}, "not empty"),
        ({"target_altitude": -5.0}, "10000"),
        ({"target_altitude": 801}, "above the ceiling of 800 m, where the game takes away thrust"),
        ({"lateral_mode": "route"}, "route must be grand_tour, or waypoints"),
        ({"runway": "heathrow"}, "runway must be easter_bay, not 'heathrow'"),
        ({"engaged": "maybe"}, "true or false"),
        ({"engaged": True}, "cannot engage: no state has arrived"),
    ]:
        result = ros.set("autopilot", **values)
        assert not result.successful
        assert reason in result.reason
    assert ros.get("autopilot", "target_altitude") == 250.0
    assert ros.describe("autopilot", "min_speed").floating_point_range[0].to_value == 100


def test_a_bad_value_at_start_stops_the_node_with_the_cause(ros):
    node = ros.start("autopilot", controller="clasic")
    assert ros.exit_status(node) == 1
    assert ros.output(node).startswith("error: controller must be classic")


def test_losing_the_driver_disengages_and_says_why(ros):
    status = ros.listen(AutopilotStatus, "autopilot/status", latched=True)
    diagnostics = ros.listen(DiagnosticArray, "/diagnostics")
    ros.start("autopilot", engaged=True, use_sim_time=True)
    plane, clock = ros.start("plane_sim", use_sim_time=True), ros.listen(Clock, "/clock")
    ros.until(lambda: clock and status and status[-1].mode == AutopilotStatus.FLYING)
    assert clock[-1].clock.sec < 100
    assert ros.set("autopilot", resume_within=1).successful

    plane.send_signal(signal.SIGSTOP)  # simulated time stops with it
    ros.until(lambda: status[-1].mode == AutopilotStatus.DISENGAGED)
    assert status[-1].reason == "the state is stale"
    assert ros.get("autopilot", "engaged") is False
    name = f"{ros.namespace}/autopilot"
    ros.until(
        lambda: any(
            d.status[0].name == name and "stale" in d.status[0].message for d in diagnostics
        )
    )

    plane.send_signal(signal.SIGCONT)
    ros.until(lambda: ros.set("autopilot", engaged=True).successful)
    ros.until(lambda: status[-1].mode == AutopilotStatus.FLYING)


@pytest.mark.usefixtures("with_plugins")
def test_controllers_are_swapped_in_flight_and_a_broken_one_is_dropped(ros):
    commands = ros.listen(TwistStamped, "cmd_rate")
    ros.start("autopilot", engaged=True)
    ros.start("plane_sim")
    assert ros.set("autopilot", controller="pull_up").successful
    ros.until(lambda: commands and commands[-1].twist.angular.y == -0.2)
    assert ros.set("autopilot", controller="raises").successful
    ros.until(lambda: ros.get("autopilot", "controller") == "classic")


def test_the_simulated_pilots_controls_are_parameters(ros):
    inputs, odometry = ros.listen(PilotInput, "pilot_input", True), ros.listen(Odometry, "odom")
    ros.start("plane_sim", aircraft="hydra")
    assert ros.set("plane_sim", aileron=1, gear_up=False).successful
    ros.until(lambda: odometry and plane_state_from_ros(odometry[-1]).attitude.euler()[0] > 0.5)
    ros.until(lambda: inputs and inputs[-1].aileron == 1)
    assert (inputs[-1].aircraft, inputs[-1].gear_up) == ("hydra", False)
    assert not ros.set("plane_sim", fps=30).successful
