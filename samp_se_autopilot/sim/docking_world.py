"""A ship and a dock, behind what a game plugin does: report, buffer commands, and let go."""

from __future__ import annotations

import math

from samp_se_autopilot.docking.contact import Contact
from samp_se_autopilot.docking.state import (
    MAX_COMMAND_DELAY,
    ConnectorStatus,
    Dock,
    Latch,
    Motion,
    ShipCommand,
    ShipState,
)
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.geometry import ZERO, is_finite
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_faults import Faults, FaultyDriver
from samp_se_autopilot.sim.link import DelayLine
from samp_se_autopilot.sim.ship import RELEASED, Inputs, ShipBody

FAULTLESS = Faults()


class DockingWorld:
    """For each tick: answer the `report` with `command`, then `advance`."""

    def __init__(self, case: DockingCase, start_ns: int = 0) -> None:
        self.case = case
        self.body = ShipBody(case)
        self.tick = 0
        self.status = ConnectorStatus.CONNECTED if case.locked else ConnectorStatus.UNCONNECTED
        self.in_force: ShipCommand | None = None  # None while the pilot has the ship
        self._start_ns, self._physics = start_ns, case.physics
        self._patience = round(STALE_AFTER_S * case.model.tick_hz)
        self._driver = FaultyDriver(case.faults, case.ship, case.id, case.model.tick_hz)
        self._link: DelayLine[ShipCommand] = DelayLine()
        self._buffer: DelayLine[ShipCommand] = DelayLine()
        self._inputs = Inputs(dampeners=case.dampeners)
        self._last_heard = 0
        self._first_capture = math.inf
        self._measure()

    @property
    def time(self) -> float:
        return self.tick / self.case.model.tick_hz

    @property
    def now_ns(self) -> int:
        return self._start_ns + round(self.time * SECOND_NS)

    def truth(self) -> ShipState:
        case, motion = self.case, self.body.motion
        connector = case.connector
        if self.status != ConnectorStatus.UNCONNECTED:
            connector = connector._replace(status=self.status, dock_id=self.dock.id)
        return ShipState(
            self.now_ns,
            self.tick,
            case.delay_ticks,
            motion,
            self.body.ship,
            case.gravity,
            self._physics,
            (connector,),
            (self.dock,),
            case.hull,
            -motion.position.dot(case.gravity.unit()) - case.ground_level,
            obstacles=tuple([each.after(self.time) for each in case.obstacles]),
            command_tick=self.in_force.tick if self.in_force else 0,
        )

    def state(self) -> ShipState:
        """As the driver measures it."""
        truth, dock = self.truth(), self.dock
        if self.case.faults == FAULTLESS and dock.acceleration == ZERO:
            return truth
        ship = self._driver.reported_ship(self.time)
        if self.case.faults.power_cut_on_lock and self.status == ConnectorStatus.CONNECTED:
            ship = ship._replace(thrust_positive=ZERO, thrust_negative=ZERO, gyro_torque=0.0)
        docks = (dock._replace(acceleration=ZERO),)
        return truth._replace(motion=self._driver.measured(truth.motion), ship=ship, docks=docks)

    def report(self) -> ShipState | None:
        """The state, as it comes off the link if it does."""
        return self._driver.delivered(self.state(), self.time)

    def command(self, sent: ShipCommand) -> bool:
        """Send a command, to be kept until its tick. False if it is refused, which is silence."""
        command = self._driver.received(sent, self.time)
        if command is None:
            return True
        timely = -self._patience <= command.tick - self.tick <= MAX_COMMAND_DELAY
        if not timely or not is_finite(command.throttle, command.rates):
            return False
        self._link.send(command, self.tick + self._driver.round_trip())
        return True

    def advance(self) -> Inputs:
        """Run the tick. Returns the inputs that acted in it."""
        inputs = self._take_inputs()
        self._work_latch()
        if self.status == ConnectorStatus.CONNECTED:
            self._carry_ship()
        else:
            self.body.ship = self._driver.true_ship(self.time)
            self.body.advance(inputs)
        self.tick += 1
        self._measure()
        return inputs

    def _take_inputs(self) -> Inputs:
        for command in self._link.arrivals(self.tick):
            self._last_heard = self.tick
            if not command.active:  # a release does not wait its turn
                self._buffer = DelayLine()
            self._buffer.send(command, command.tick if command.active else self.tick)
        arrived = self._buffer.arrivals(self.tick)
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
            self.in_force, self._inputs = None, RELEASED
        elif self._inputs.rates_written:
            self._inputs = self._inputs._replace(rates_written=False)
        return self._inputs

    def _work_latch(self) -> None:
        if self.in_force is None or self.in_force.connector_id != self.case.connector.id:
            return
        latch = self.in_force.latch
        is_the_dock = self.in_force.dock_id in ("", self.dock.id)
        is_free = self.time >= self._first_capture + self.case.faults.jammed_for_s
        if (
            latch == Latch.LOCK
            and self.status == ConnectorStatus.CONNECTABLE
            and is_the_dock
            and is_free
        ):
            self.status = ConnectorStatus.CONNECTED
        elif latch == Latch.UNLOCK and self.status == ConnectorStatus.CONNECTED:
            self.status = ConnectorStatus.CONNECTABLE

    def _carry_ship(self) -> None:
        position, _, attitude, _ = self.body.motion
        dock, later = self.dock, self._dock_at(self.time + self._physics.tick_period)
        turn = later.orientation * dock.orientation.inverse()
        arm, attitude = turn.rotate(position - dock.position), (turn * attitude).normalized()
        velocity, rates = later.velocity + later.spin.cross(arm), attitude.unrotate(later.spin)
        self.body.motion = Motion(later.position + arm, velocity, attitude, rates)

    def _dock_at(self, time: float) -> Dock:
        start, (boost, until) = self.case.dock, self.case.dock_boost
        if time <= until:
            return start.after(time)
        dock = start.after(until)
        boost = dock.orientation.rotate(start.orientation.unrotate(boost))
        return dock._replace(acceleration=dock.acceleration - boost).after(time - until)

    def _measure(self) -> None:
        model, self.dock = self.case.model, self._dock_at(self.time)
        self.contact = contact = Contact.between(self.body.motion, self.case.connector, self.dock)
        if self.status == ConnectorStatus.CONNECTED:
            return
        square = math.degrees(contact.angle) <= model.capture_angle_deg
        gap = contact.gap - self.case.faults.connectable_early_m
        if gap < model.capture_distance_m and square:
            self._first_capture = min(self._first_capture, self.time)
            if self.tick % model.capture_every_ticks == 0:
                self.status = ConnectorStatus.CONNECTABLE
        elif gap > model.release_distance_m:
            self.status = ConnectorStatus.UNCONNECTED
