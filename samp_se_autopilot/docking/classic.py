"""The four phases of Tom A. Roberts' Autodocking 2.

The phase is worked out afresh from every state. Each one names the velocity that the ship
should have, relative to the dock; thrust then closes the difference, which both times the
reverse burn and cancels sideways drift.
"""

from __future__ import annotations

import math

from samp_se_autopilot.docking.attitude import AttitudePid, docking_attitude, turn_towards
from samp_se_autopilot.docking.envelope import Envelope, approach_speed, stopping_distance
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import (
    Connector,
    ConnectorStatus,
    Dock,
    Guidance,
    Phase,
    ShipState,
)
from samp_se_autopilot.geometry import ZERO, Vec3, clamp

RESPONSE_S = 0.15  # thrust aims to reach, in this time, the velocity wanted by then
ALIGNED = math.radians(15)  # enough to set off
SQUARE = math.radians(6)  # enough to go below the approach point
CORRIDOR_M = 3.0  # landing begins this near to the dock's axis
FUNNEL_SLOPE = 1.3  # metres of height kept for each metre of predicted miss
TOLERATED_MISS_M = 0.15
HOVER_GAP_M = 0.05  # where landing aims, so as never to push on the dock
BEHIND_M = 0.3  # less than this below the face is no reason to go around
STATION_MARGIN_M = 1.0
BACKING_OUT_MPS = 1.8  # the game damages nothing below 2


class ClassicDocking:
    def __init__(self) -> None:
        self._attitude = AttitudePid()

    def step(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
    ) -> Guidance:
        approach = Approach(state, connector, dock, settings)
        phase = approach.phase()
        return self._fly(approach, phase, dt)

    def back_out(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
    ) -> Guidance:
        """Like `step`, but to the approach point, or to a halt if the dock is not near."""
        return self._fly(Approach(state, connector, dock, settings), Phase.BACKING_OUT, dt)

    def _fly(self, approach: Approach, phase: Phase, dt: float) -> Guidance:
        state, dock = approach.state, approach.dock
        waypoint, velocity = approach.aim(phase)
        if phase == Phase.BACKING_OUT:
            velocity = velocity.limited(BACKING_OUT_MPS)
        acceleration = (velocity - approach.velocity) / RESPONSE_S
        envelope = Envelope(state.ship, state.motion.attitude, state.gravity)
        turn = turn_towards(state.motion.attitude, approach.attitude, state.gravity)
        return Guidance(
            phase,
            envelope.throttle(acceleration, priority=approach.up),
            self._attitude.step(turn, state, approach.settings.attitude, dt),
            dock.position + waypoint,
        )


class Approach:
    """One state as seen from the dock. *Up* is out of its face, whatever gravity says.

    Positions are those that the connector's face has once the ship has finished turning.
    """

    def __init__(
        self, state: ShipState, connector: Connector, dock: Dock, settings: DockingSettings
    ) -> None:
        motion = state.motion
        self.state, self.connector, self.dock, self.settings = state, connector, dock, settings
        self.pace = settings.pace
        self.up = up = dock.axis
        self.attitude = docking_attitude(state, connector, dock)
        self.misalignment = (motion.attitude.inverse() * self.attitude).rotation_vector().length()
        self.envelope = Envelope(state.ship, self.attitude, state.gravity)

        self.velocity = motion.velocity - dock.velocity
        self.offset = motion.position - dock.position + self.attitude.rotate(connector.position)
        self.height, self.sideways = self.offset.dot(up), self.offset.across(up)

        # How far the face may yet swing, and where it would end up if the ship braked now.
        self.swing = connector.position.length() * min(self.misalignment, 2.0)
        drift, sink = self.velocity.across(up), max(0.0, -self.velocity.dot(up))
        skid = stopping_distance(drift.length(), self._greatest(-drift.unit()))
        self.stop = self.sideways + drift.unit() * skid
        self.miss = max(self.sideways.length(), self.stop.length())
        self.lowest = self.height - stopping_distance(sink, self._greatest(up))

    def phase(self) -> Phase:
        if self.misalignment >= ALIGNED:
            return Phase.ALIGNMENT
        if self.miss <= CORRIDOR_M and self.height > -BEHIND_M:
            return Phase.LANDING
        if self.lowest < self.pace.approach_height / 2:
            return Phase.CORRECTION
        return Phase.WAYPOINT

    def aim(self, phase: Phase) -> tuple[Vec3, Vec3]:
        """Where the phase takes the connector, and the velocity to have for that."""
        match phase:
            case Phase.WAYPOINT:
                waypoint = self.up * self.pace.approach_height
                return waypoint, self._within_limits(self._velocity_along(self._to(waypoint)))
            case Phase.ALIGNMENT:
                waypoint = self._room_to_turn()
            case Phase.CORRECTION:
                waypoint = self._way_round()
            case Phase.LANDING:
                waypoint = self.up * self._landing_floor()
            case _:
                waypoint = self._standoff()
        if self.connector.status == ConnectorStatus.CONNECTABLE and phase == Phase.LANDING:
            return waypoint, ZERO  # the faces may already touch, whatever the poses say
        way = self._to(waypoint)
        sideways = way.across(self.up)
        velocity = self._velocity_along(sideways) + self._velocity_along(way - sideways)
        return waypoint, self._within_limits(velocity)

    def _room_to_turn(self) -> Vec3:
        """Stay put, unless the connector could swing into the station."""
        halt = self._halt()
        reach = self.swing + STATION_MARGIN_M
        beside = self.sideways.length() > self.settings.station_radius + reach
        if beside or self.height > reach:
            return halt
        if self.height > -BEHIND_M:
            return halt.across(self.up) + self.up * (reach + STATION_MARGIN_M)
        return self._beside_station(reach) + self.up * halt.dot(self.up)

    def _way_round(self) -> Vec3:
        """Up past the dock's face; but first out sideways, if the station is overhead."""
        reach = self.swing + STATION_MARGIN_M
        if self.height > -BEHIND_M:
            return self._halt().across(self.up) + self.up * self.pace.approach_height
        clear = min(self.sideways.length(), self.stop.length()) > self.settings.station_radius
        height = self.pace.approach_height if clear else self._halt().dot(self.up)
        return self._beside_station(reach) + self.up * height

    def _beside_station(self, reach: float) -> Vec3:
        outward = self.sideways.unit() if self.sideways.length() > 0.1 else self.up.perpendicular()
        halt = self._halt().dot(outward)
        return outward * max(halt, self.settings.station_radius + reach + STATION_MARGIN_M)

    def _landing_floor(self) -> float:
        """The ship may come only as low as its predicted miss allows, so it never hits a rim."""
        highest = self.pace.approach_height
        if self.misalignment > SQUARE:
            return highest + self.swing
        miss = self.miss + self.swing - TOLERATED_MISS_M
        return clamp(FUNNEL_SLOPE * miss, HOVER_GAP_M, highest)

    def _standoff(self) -> Vec3:
        near = self.sideways.length() <= CORRIDOR_M and self.height > -CORRIDOR_M
        if near and self.height < 2 * self.pace.approach_height:
            return self.up * self.pace.approach_height
        return self._halt()

    def _halt(self) -> Vec3:
        """A waypoint that asks for no velocity at all."""
        return self.offset + self.velocity * RESPONSE_S

    def _to(self, waypoint: Vec3) -> Vec3:
        return waypoint - self._halt()

    def _velocity_along(self, way: Vec3) -> Vec3:
        """The fastest straight flight from which the ship still stops at the end of `way`."""
        direction = way.unit()
        braking = self.pace.braking_share * self._greatest(-direction)
        return direction * approach_speed(way.length(), braking, self.pace.settling_time)

    def _within_limits(self, velocity: Vec3) -> Vec3:
        """Under the user's limit, and under the game's cap once the dock's own speed is added."""
        carried, cap = self.dock.velocity, self.state.physics.speed_cap
        along = carried.dot(velocity.unit())
        left = math.sqrt(max(0.0, along * along + cap * cap - carried.dot(carried))) - along
        return velocity.limited(clamp(left, 0.0, self.pace.speed_limit))

    def _greatest(self, direction: Vec3) -> float:
        return max(self.envelope.greatest(direction), 1e-3)
