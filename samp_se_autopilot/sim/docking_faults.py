"""What a docking case can have go wrong, and the driver that reports and delivers accordingly."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Literal, cast

from samp_se_autopilot.docking.state import MAX_COMMAND_DELAY, Motion, Ship, ShipCommand, ShipState
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.settings import setting
from samp_se_autopilot.sim.link import GARBAGE, DelayLine, Fault, Spoiler

Direction = Literal["+x", "+y", "+z", "-x", "-y", "-z"]
DIRECTIONS: tuple[Direction, ...] = ("+x", "+y", "+z", "-x", "-y", "-z")

OlderName = Literal["no_states", "nan_states", "no_commands", "nan_commands"]
RENAMED: dict[str, Fault] = {
    "no_states": "off",
    "nan_states": "garbage",
    "no_commands": "commands_off",
    "nan_commands": "commands_garbage",
}


@dataclass(frozen=True)
class ThrusterLoss:
    at_s: float = setting(description="When", low=0)
    direction: Direction = setting(description="Of the push that is lost")
    share: float = setting(1.0, "How much of it", low=0, high=1)
    reported: bool = setting(True, "Whether the driver knows")


@dataclass(frozen=True)
class Outage:
    at_s: float = setting(description="When it begins", low=0)
    for_s: float = setting(description="How long it lasts", low=0)
    kind: Fault | OlderName = setting(
        "off", "What the link does meanwhile; the last four are older names for some of the others"
    )

    @property
    def fault(self) -> Fault:
        return RENAMED.get(self.kind) or cast(Fault, self.kind)


@dataclass(frozen=True)
class Faults:
    seed: int = setting(0, "Of all that is random here, together with the case's id", low=0)
    misreport: float = setting(
        0.0, "Mass, each thrust and each inertia are reported wrong by up to this", low=0, high=0.9
    )
    position_noise_m: float = setting(0.0, "Standard deviation, on each axis", low=0, high=10)
    velocity_noise_mps: float = setting(0.0, "Standard deviation, on each axis", low=0, high=10)
    jitter_ticks: int = setting(
        0,
        "Each round trip takes from 1 to this many ticks, whatever delay_ticks says",
        low=0,
        high=MAX_COMMAND_DELAY,
    )
    packet_loss: float = setting(0.0, "Share of states, and of commands, lost", low=0, high=1)
    thruster_losses: tuple[ThrusterLoss, ...] = ()
    outages: tuple[Outage, ...] = ()
    connectable_early_m: float = setting(0.0, "It is connectable this much too soon", low=0, high=2)
    jammed_for_s: float = setting(0.0, "The lock refuses for so long from first capture", low=0)
    power_cut_on_lock: bool = setting(False, "Thrusters and gyros report nothing once locked")
    solver: Literal["working", "failing", "late", "dead"] = setting(
        "working", "What the plan solver does; in headless runs only"
    )


ROUGH = Faults(
    misreport=0.15,
    position_noise_m=0.02,
    velocity_noise_mps=0.02,
    jitter_ticks=12,
    packet_loss=0.05,
)
"""All at once: what `--with faults` adds to a case."""


class FaultyDriver:
    def __init__(self, faults: Faults, ship: Ship, case_id: str, tick_hz: float) -> None:
        self._faults, self._intact, self._tick_hz = faults, ship, tick_hz
        self._spoiler = Spoiler(_displaced)
        self._states: DelayLine[ShipState] = DelayLine()
        self._random = draw = random.Random(f"{faults.seed} {case_id}")
        mass, *errors = (1 + draw.uniform(-1, 1) * faults.misreport for _ in range(10))
        inertia, positive, negative = (Vec3(*errors[i : i + 3]) for i in (0, 3, 6))
        self._misreported = ship._replace(
            mass=ship.mass * mass,
            inertia=ship.inertia.times(inertia),
            thrust_positive=ship.thrust_positive.times(positive),
            thrust_negative=ship.thrust_negative.times(negative),
        )

    def true_ship(self, time: float) -> Ship:
        return _damaged(self._intact, [e for e in self._faults.thruster_losses if e.at_s <= time])

    def reported_ship(self, time: float) -> Ship:
        losses = self._faults.thruster_losses
        return _damaged(self._misreported, [e for e in losses if e.reported and e.at_s <= time])

    def measured(self, motion: Motion) -> Motion:
        faults = self._faults
        if not (faults.position_noise_m or faults.velocity_noise_mps):
            return motion
        position, velocity, attitude, rates = motion
        position += self._noise() * faults.position_noise_m
        return Motion(
            position, velocity + self._noise() * faults.velocity_noise_mps, attitude, rates
        )

    def delivered(self, state: ShipState, time: float) -> ShipState | None:
        """Send a tick's state. Returns the newest to arrive in that tick."""
        faults = self._link_faults(time)
        if (sent := self._spoiler.spoil(state, faults, time)) and not self._is_lost():
            delay = round(self._spoiler.delay_s(faults) * self._tick_hz)
            self._states.send(sent, state.tick + delay)
        arrived = self._states.arrivals(state.tick)
        return arrived[-1] if arrived else None

    def received(self, command: ShipCommand, time: float) -> ShipCommand | None:
        faults = self._link_faults(time)
        if "commands_off" in faults or self._is_lost():
            return None
        return command._replace(throttle=GARBAGE) if "commands_garbage" in faults else command

    def round_trip(self) -> int:
        most = self._faults.jitter_ticks
        return self._random.randint(1, most) if most else 0

    def _link_faults(self, time: float) -> list[Fault]:
        return [e.fault for e in self._faults.outages if e.at_s <= time < e.at_s + e.for_s]

    def _is_lost(self) -> bool:
        return bool(self._faults.packet_loss) and self._random.random() < self._faults.packet_loss

    def _noise(self) -> Vec3:
        gauss = self._random.gauss
        return Vec3(gauss(0.0, 1.0), gauss(0.0, 1.0), gauss(0.0, 1.0))


def _displaced(state: ShipState, offset: Vec3) -> ShipState:
    return state._replace(motion=state.motion._replace(position=state.motion.position + offset))


def _damaged(ship: Ship, losses: list[ThrusterLoss]) -> Ship:
    if not losses:
        return ship
    forces = list(ship.thrusts)
    for loss in losses:
        forces[DIRECTIONS.index(loss.direction)] *= 1 - loss.share
    return ship._replace(thrust_positive=Vec3(*forces[:3]), thrust_negative=Vec3(*forces[3:]))
