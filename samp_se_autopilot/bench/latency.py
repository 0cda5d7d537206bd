"""From a state to its answer, against a bare rclpy echo of the same message.

Each node has a process of its own. It and the echo are asked in turn, from a flight in closed
loop, so both see the same load on the machine.
"""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from samp_se_autopilot import topics
from samp_se_autopilot.bench import crowd, flotilla
from samp_se_autopilot.bench.bridged import bridged
from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.samp_game import SampGame
from samp_se_autopilot.bench.space_game import DELAY
from samp_se_autopilot.discovery import discovery_environment
from samp_se_autopilot.docking.controller import CONTROLLERS as DOCKING_CONTROLLERS
from samp_se_autopilot.flight.controller import CONTROLLERS as FLIGHT_CONTROLLERS
from samp_se_autopilot.graph.description import Graph
from samp_se_autopilot.graph.processes import RunningGraph
from samp_se_autopilot.messages.docking import ship_command_from_ros, ship_state_to_ros
from samp_se_autopilot.messages.flight import plane_state_to_ros, rates_from_ros
from samp_se_autopilot.nodes.probe import Probe
from samp_se_autopilot.nodes.process import ros_executor
from samp_se_autopilot.settings import Scalar
from samp_se_autopilot.sim import START_NS
from samp_se_autopilot.sim.conditions import with_station
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_world import DockingWorld
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_world import FlightWorld
from samp_se_autopilot.sim.scenarios import load_case
from samp_se_autopilot.topics import Topic

if TYPE_CHECKING:
    from rclpy.executors import Executor

SAMPLES = 600
WARM_UP = 30
PAUSE_S = 1 / 120  # between questions, so that each process is asked at 60 Hz
LOST_S = 0.25  # what an answer that never comes is counted as
LOCAL = discovery_environment()
ECHO = Topic("echo", "", "newest", "")


class _Plane:
    topic = topics.ODOMETRY

    def __init__(self) -> None:
        self._world = FlightWorld(FlightCase(), START_NS)

    def next_state(self) -> Any:
        while not (states := self._world.arrivals()):
            self._world.advance()
        return plane_state_to_ros(states[-1], "map", "base_link")

    def obey(self, command: Any) -> None:
        self._world.command(*rates_from_ros(command))


class _Ship:
    topic = topics.SHIP_STATE

    def __init__(self) -> None:
        self.case = with_station(load_case(DockingCase, "docking", "M20"))  # which is long enough
        self._world = DockingWorld(self.case, START_NS)

    def next_state(self) -> Any:
        self._world.advance()
        return ship_state_to_ros(self._world.state(), "map")

    def obey(self, command: Any) -> None:
        self._world.command(ship_command_from_ros(command))


def measure() -> Iterator[Figure]:
    os.environ.update(LOCAL)
    with ros_executor([]) as executor:
        for name in FLIGHT_CONTROLLERS.built_in:
            targets = {"target_altitude": 400.0, "target_heading_deg": 170.0}
            chosen: dict[str, Scalar] = {"controller": name, "engaged": True, **targets}
            yield from _node(executor, "autopilot", chosen, _Plane(), topics.RATE_COMMAND)
        yield from _node(executor, "turbulence", {"strength": "moderate"}, _Plane(), topics.WIND)
        for name in DOCKING_CONTROLLERS.built_in:
            chosen = {"controller": name}
            yield from _node(executor, "docking_planner", chosen, _Ship(), topics.SHIP_COMMAND)
        yield from _samp_bridge(executor)
        yield from _space_engineers_bridge(executor)


def _node(
    executor: Executor,
    node: str,
    parameters: dict[str, Scalar],
    vehicle: _Plane | _Ship,
    answers: Topic,
) -> Iterator[Figure]:
    with _probed(executor, node, parameters, vehicle.topic, answers) as probe:
        is_waiting = isinstance(vehicle, _Ship)

        def ask(state: Any) -> float:
            nonlocal is_waiting
            if is_waiting and isinstance(vehicle, _Ship):  # only now will its states keep coming
                probe.start_docking(vehicle.case.dock.name, vehicle.next_state)
                is_waiting, state = False, vehicle.next_state()
            time.sleep(PAUSE_S)
            seconds, answer = probe.ask(state, LOST_S) or (LOST_S, None)
            if answer and answers is not topics.WIND:
                vehicle.obey(answer)
            return seconds

        name = f"{node}, {parameters['controller']}" if "controller" in parameters else node
        yield from _race(executor, name, vehicle, ask)


def _samp_bridge(executor: Executor) -> Iterator[Figure]:
    with bridged("flight", "samp") as bridge:
        game, ticks = SampGame(bridge), []
        crowd.board(game, 1)

        def ask(_: Any) -> float:
            ticks.append(game.tick())
            return ticks[-1].reply_s

        yield from _race(executor, "SA-MP bridge and autopilot", _Plane(), ask)
        share = crowd.in_time(ticks[WARM_UP:])
        yield Figure("SA-MP bridge and autopilot: on the request's own reply", share, "%")


def _space_engineers_bridge(executor: Executor) -> Iterator[Figure]:
    vehicle = _Ship()
    cases = [vehicle.case._replace(delay_ticks=DELAY)]
    with (
        bridged("docking", "space_engineers") as bridge,
        closing(flotilla.ready(bridge, cases)) as game,
    ):

        def ask(_: Any) -> float:
            if not game.ships[0].first_tick:
                game.order("dock", "dock")
            while not game.ships[0].first_tick:
                game.tick()
            return game.ships[0].answer_s.get(game.tick(), LOST_S)

        yield from _race(executor, "Space Engineers bridge and planner", vehicle, ask)


def _race(
    executor: Executor, name: str, vehicle: _Plane | _Ship, ask: Callable[[Any], float]
) -> Iterator[Figure]:
    echoed = ECHO._replace(type=vehicle.topic.type)
    with _probed(executor, "echo", {"topic": vehicle.topic.name}, vehicle.topic, echoed) as echo:
        ours, bare = [], []
        for _ in range(WARM_UP + SAMPLES):
            state = vehicle.next_state()
            ours.append(ask(state))
            time.sleep(PAUSE_S)
            bare.append((echo.ask(state, LOST_S) or (LOST_S,))[0])
    yield Figure(f"{name}: median", _percentile_ms(ours, 50), "ms", _percentile_ms(bare, 50))
    yield Figure(f"{name}: p99", _percentile_ms(ours, 99), "ms", _percentile_ms(bare, 99))


def _percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return 1000 * statistics.quantiles(seconds[WARM_UP:], n=100)[percent - 1]


@contextmanager
def _probed(
    executor: Executor, node: str, parameters: dict[str, Scalar], asked: Topic, answered: Topic
) -> Iterator[Probe]:
    namespace = f"/bench_{os.getpid()}/{node}_{time.monotonic_ns()}"
    with RunningGraph(Graph(namespace, {node: parameters}, LOCAL), lambda _: None):
        yield Probe(executor, namespace, asked, answered)
