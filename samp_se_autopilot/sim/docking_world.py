"""A ship and a dock, behind what a game plugin does: report, buffer commands, and let go."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.docking.state import (
    MAX_COMMAND_DELAY,
    ConnectorStatus,
    Latch,
    Motion,
    ShipCommand,
    ShipState,
    face_offset,
)
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.geometry import ZERO, is_finite
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.link import DelayLine
from samp_se_autopilot.sim.ship import Inputs, ShipBody


class Contact(NamedTuple):
    """The connector's face, relative to the dock's."""

    gap: float
    height: float
    lateral: float
    angle: float
    speed: float


class DockingWorld:
    """For each tick: answer the `state` with `command`, then `advance`."""

    def __init__(self, case: DockingCase, start_ns: int = 0) -> None:
        self.case = case
        self.body = ShipBody(case)
        self.tick = 0
        self.status = ConnectorStatus.CONNECTED if case.locked else ConnectorStatus.UNCONNECTED
        self.in_force: ShipCommand | None = None  # None while the pilot has the ship
        self._start_ns, self._physics = start_ns, case.physics
        self._patience = round(STALE_AFTER_S * case.model.tick_hz)
        self._link: DelayLine[ShipCommand] = DelayLine()
        self._inputs = Inputs(dampeners=case.dampeners)
        self._last_heard = 0
        self._measure()

    @property
    def time(self) -> float:
        return self.tick / self.case.model.tick_hz

    @property
    def now_ns(self) -> int:
        return self._start_ns + round(self.time * SECOND_NS)

    def state(self) -> ShipState:
        case = self.case
        connector = case.connector
        if self.status != ConnectorStatus.UNCONNECTED:
            connector = connector._replace(status=self.status, dock_id=self.dock.id)
        return ShipState(
            self.now_ns,
            self.tick,
            case.delay_ticks,
            self.body.motion,
            case.ship,
            case.gravity,
            self._physics,
            (connector,),
            (self.dock,),
            case.hull,
        )

    def command(self, command: ShipCommand) -> bool:
        """Buffer a command until its tick. False if it is refused, which is the same as silence."""
        timely = -self._patience <= command.tick - self.tick <= MAX_COMMAND_DELAY
        if not timely or not is_finite(command.throttle, command.rates):
            return False
        self._link.send(command, command.tick)
        self._last_heard = self.tick
        return True

    def advance(self) -> Inputs:
        """Run the tick. Returns the inputs that acted in it."""
        inputs = self._take_inputs()
        self._work_latch()
        if self.status == ConnectorStatus.CONNECTED:
            position, _, attitude, _ = self.body.motion
            carried = self.dock.velocity
            position += carried * self._physics.tick_period
            self.body.motion = Motion(position, carried, attitude, ZERO)
        else:
            self.body.advance(inputs)
        self.tick += 1
        self._measure()
        return inputs

    def _take_inputs(self) -> Inputs:
        arrived = self._link.arrivals(self.tick)
        unheard = self.tick - self._last_heard >= self._patience
        if arrived and arrived[-1].active:
            self.in_force = command = arrived[-1]
            limit = self.case.ship.max_rate
            self._inputs = Inputs(
                positive=command.throttle.clamped(0.0, 1.0),
                negative=(-command.throttle).clamped(0.0, 1.0),
                rates=command.rates.clamped(-limit, limit),
                rates_written=True,
                dampeners=False,
            )
        elif self.in_force and (arrived or unheard):
            self.in_force, self._inputs = None, Inputs(rates_written=True)
        elif self._inputs.rates_written:
            self._inputs = self._inputs._replace(rates_written=False)
        return self._inputs

    def _work_latch(self) -> None:
        if self.in_force is None or self.in_force.connector_id != self.case.connector.id:
            return
        latch = self.in_force.latch
        is_the_dock = self.in_force.dock_id in ("", self.dock.id)
        if latch == Latch.LOCK and self.status == ConnectorStatus.CONNECTABLE and is_the_dock:
            self.status = ConnectorStatus.CONNECTED
        elif latch == Latch.UNLOCK and self.status == ConnectorStatus.CONNECTED:
            self.status = ConnectorStatus.CONNECTABLE

    def _measure(self) -> None:
        motion, connector, model = self.body.motion, self.case.connector, self.case.model
        self.dock = dock = self.case.dock.after(self.time)
        offset, axis = face_offset(motion, connector, dock), dock.axis
        swing = motion.attitude.rotate(motion.rates.cross(connector.position))
        self.contact = contact = Contact(
            gap=offset.length(),
            height=offset.dot(axis),
            lateral=offset.across(axis).length(),
            angle=motion.attitude.rotate(connector.axis).angle_to(-axis),
            speed=(motion.velocity + swing - dock.velocity).length(),
        )
        if self.status == ConnectorStatus.CONNECTED:
            return
        square = math.degrees(contact.angle) <= model.capture_angle_deg
        if contact.gap < model.capture_distance_m and square:
            self.status = ConnectorStatus.CONNECTABLE
        elif contact.gap > model.release_distance_m:
            self.status = ConnectorStatus.UNCONNECTED
