"""The least that the Space Engineers plugin does: it reports its ships, and obeys commands."""

from __future__ import annotations

import math
import select
import socket
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from samp_se_autopilot.bench.bridged import Bridged, Metronome
from samp_se_autopilot.bridges.settings import SpaceEngineersBridgeSettings
from samp_se_autopilot.bridges.space_engineers import frames
from samp_se_autopilot.bridges.space_engineers.protocol import VERSION
from samp_se_autopilot.docking.state import Box, ConnectorStatus, Latch, ShipCommand, ShipState
from samp_se_autopilot.geometry import X_AXIS, Z_AXIS, Quat, Vec3
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_score import DockingScorer
from samp_se_autopilot.sim.docking_world import DockingWorld

PERIOD_S = 1 / 60
CONNECTOR_ID, DOCK_ID = 1, 2
DELAY = SpaceEngineersBridgeSettings().command_delay


@dataclass
class GameShip:
    world: DockingWorld
    scorer: DockingScorer
    said: list[str] = field(default_factory=list)
    first_tick: int = 0  # in which it was under command
    answer_s: dict[int, float] = field(default_factory=dict)  # by the tick of the state
    missed: int = 0  # ticks under command for which the command had not come


class SpaceGame:
    """Its ships stand still until they are first commanded, as their cases begin then."""

    def __init__(self, bridge: Bridged, cases: Sequence[DockingCase]) -> None:
        self.ships = [GameShip(w, DockingScorer(w)) for w in map(DockingWorld, cases)]
        self._head = f"samp-se {VERSION} {bridge.key}"
        self._link = socket.create_connection(("127.0.0.1", bridge.port))
        self._link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._metronome, self._tick, self._unread = Metronome(PERIOD_S), 0, b""
        self._sent_at: dict[int, float] = {}

    def close(self) -> None:
        self._link.close()

    @property
    def flying(self) -> list[GameShip]:
        return [each for each in self.ships if each.world.status != ConnectorStatus.CONNECTED]

    def order(self, verb: str, name: str = "") -> None:
        self._send(f"order 1 {number} {verb} :{name} 0" for number in range(len(self.ships)))

    def tick(self) -> int:
        """Returns its number."""
        self._tick += 1
        for ship in self.ships:
            if ship.first_tick:
                world, due = ship.world, self._tick > ship.first_tick
                world.advance()
                ship.scorer.observe()
                if due and world.status != ConnectorStatus.CONNECTED:
                    ship.missed += not world.in_force or world.in_force.tick != world.tick - 1
        lines = [
            f"state 1 {number} {self._tick} {_state_words(ship.world.state(), self._offset(ship))}"
            for number, ship in enumerate(self.ships)
        ]
        self._metronome.wait()
        self._sent_at[self._tick] = time.perf_counter()
        self._send(lines)
        self._listen(until=self._metronome.due + PERIOD_S * 0.75)
        return self._tick

    def _offset(self, ship: GameShip) -> int:
        return self._tick - ship.world.tick

    def _send(self, lines: Iterable[str]) -> None:
        self._link.sendall("".join(f"{self._head} {line}\n" for line in lines).encode())

    def _listen(self, until: float) -> None:
        """Stops as soon as every ship under command has its answer."""
        while select.select([self._link], [], [], max(0.0, until - time.monotonic()))[0]:
            data, arrived = self._link.recv(2**16), time.perf_counter()
            if not data:
                raise RuntimeError("the bridge hung up")
            *lines, self._unread = (self._unread + data).split(b"\n")
            for line in lines:
                self._obey(line.decode().split()[3:], arrived)
            if all(self._tick in ship.answer_s for ship in self.flying):
                return

    def _obey(self, words: list[str], arrived: float) -> None:
        if words[0] == "say":
            self.ships[int(words[2])].said.append(words[3])
        elif words[0] == "command" and words[4] == "1":
            ship, tick = self.ships[int(words[2])], int(words[3])
            ship.first_tick = ship.first_tick or tick
            answered = min(tick - DELAY, self._tick)  # it dates them later once one has been missed
            ship.answer_s[answered] = arrived - self._sent_at[answered]
            throttle, rates = (
                frames.vector_from_grid(Vec3(*map(float, words[i : i + 3]))) for i in (5, 8)
            )
            world, latch = ship.world, Latch(int(words[11]))
            own_tick, connector = tick - self._offset(ship), world.case.connector.id
            world.command(ShipCommand(own_tick, True, throttle, rates, latch, connector))


def _state_words(state: ShipState, tick_offset: int) -> str:
    (position, velocity, attitude, rates), ship = state.motion, state.ship
    (connector,), (dock,) = state.connectors, state.docks
    forward, left, up, backward, right, down = ship.thrusts
    is_touching = connector.status != ConnectorStatus.UNCONNECTED
    words = (
        *(state.command_tick and state.command_tick + tick_offset, 0),
        *(*_pose(position, attitude), *velocity, *attitude.rotate(rates), *state.gravity),
        *(ship.mass, *_sizes(ship.inertia), right, up, backward, left, down, forward),
        *(ship.gyro_torque, ship.max_rate, state.physics.speed_cap),
        *_hull(state.hull, position, attitude),
        state.height_above_ground if state.height_above_ground < math.inf else -1,
        *(1, CONNECTOR_ID),
        *_pose(position + attitude.rotate(connector.position), attitude * connector.orientation),
        *(int(connector.status), DOCK_ID * is_touching),
        *(1, DOCK_ID, ":dock", *_pose(dock.position, dock.orientation), *dock.velocity, *dock.spin),
        *(*_hull(dock.hull, dock.position, dock.orientation), 0),
    )
    return " ".join(map(str, words))


def _pose(position: Vec3, attitude: Quat) -> tuple[float, ...]:
    return *position, *attitude.rotate(X_AXIS), *attitude.rotate(Z_AXIS)


def _sizes(sizes: Vec3) -> tuple[float, ...]:
    return sizes.y, sizes.z, sizes.x


def _hull(box: Box, position: Vec3, attitude: Quat) -> tuple[float, ...]:
    return *_pose(position + attitude.rotate(box.centre), attitude * box.orientation), *_sizes(
        box.size
    )
