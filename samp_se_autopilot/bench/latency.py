"""State in, command out: each node in a process of its own, against a bare rclpy echo.

The two are asked in turn with the same states, from a flight in closed loop, so both see the
same load on the machine.
"""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable, Iterator
from typing import Any

from geometry_msgs.msg import TwistStamped
from nav_msgs.msg import Odometry

from samp_se_autopilot import msg
from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.graph.description import Graph
from samp_se_autopilot.graph.processes import RunningGraph
from samp_se_autopilot.messages.docking import ship_command_from_ros, ship_state_to_ros
from samp_se_autopilot.messages.flight import plane_state_to_ros, rates_from_ros
from samp_se_autopilot.nodes.probe import Probe
from samp_se_autopilot.nodes.process import ros_executor
from samp_se_autopilot.settings import Scalar
from samp_se_autopilot.sim.conditions import with_station
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_world import DockingWorld
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_world import FlightWorld
from samp_se_autopilot.sim.scenarios import load_case

SAMPLES = 600
WARM_UP = 30
PAUSE_S = 1 / 120  # between questions, so that each process is asked at 60 Hz
LOST_S = 0.25  # what an answer that never comes is counted as
LOCAL = {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST"}


def measure() -> Iterator[Figure]:
    os.environ.update(LOCAL)
    plane = FlightWorld(FlightCase(), start_ns=1)
    long_enough = load_case(DockingCase, "docking", "M20")
    ship = DockingWorld(with_station(long_enough), start_ns=1)

    def next_odometry() -> Odometry:
        while not (states := plane.arrivals()):
            plane.advance()
        return plane_state_to_ros(states[-1], "map", "base_link")

    def next_ship_state() -> msg.ShipState:
        ship.advance()
        return ship_state_to_ros(ship.state(), "map")

    odom, ship_state = (Odometry, "odom"), (msg.ShipState, "ship_state")
    yield from _race(
        "autopilot",
        {"engaged": True, "target_altitude": 400.0, "target_heading_deg": 170.0},
        (odom, (TwistStamped, "cmd_rate")),
        next_odometry,
        obey=lambda answer: plane.command(*rates_from_ros(answer)),
    )
    yield from _race("turbulence", {}, (odom, (TwistStamped, "wind")), next_odometry)
    yield from _race(
        "docking_planner",
        {},
        (ship_state, (msg.ShipCommand, "cmd_ship")),
        next_ship_state,
        obey=lambda answer: ship.command(ship_command_from_ros(answer)),
        prepare=lambda probe: probe.start_docking(ship.dock.name, next_ship_state),
    )


def _race(
    node: str,
    parameters: dict[str, Scalar],
    topics: tuple[tuple[type, str], tuple[type, str]],
    next_state: Callable[[], Any],
    obey: Callable[[Any], object] = lambda _: None,
    prepare: Callable[[Probe], object] = lambda _: None,
) -> Iterator[Figure]:
    (asked, answered), home = topics, f"/bench_{os.getpid()}"
    with (
        RunningGraph(Graph(f"{home}/ours", {node: parameters}, LOCAL), lambda _: None),
        RunningGraph(Graph(f"{home}/bare", {"echo": {"topic": asked[1]}}, LOCAL), lambda _: None),
        ros_executor([]) as executor,
    ):
        ours = Probe(executor, f"{home}/ours", asked, answered)
        bare = Probe(executor, f"{home}/bare", asked, (asked[0], "echo"))
        prepare(ours)
        times: dict[Probe, list[float]] = {ours: [], bare: []}
        for sample in range(WARM_UP + SAMPLES):
            state = next_state()
            for probe in times:
                time.sleep(PAUSE_S)
                answer = probe.ask(state, LOST_S)
                if answer and probe is ours:
                    obey(answer[1])
                if sample >= WARM_UP:
                    times[probe].append(1000 * (answer[0] if answer else LOST_S))

    our_cuts, bare_cuts = (statistics.quantiles(each, n=100) for each in times.values())
    yield Figure(f"{node} answers, median", our_cuts[49], "ms", bare_cuts[49])
    yield Figure(f"{node} answers, p99", our_cuts[98], "ms", bare_cuts[98])
