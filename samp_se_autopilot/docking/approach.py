"""One state as seen from the dock."""

from __future__ import annotations

import functools
import math

from samp_se_autopilot.docking.attitude import docking_attitude, turning_time
from samp_se_autopilot.docking.detour import WIDE_M
from samp_se_autopilot.docking.envelope import (
    DIRECTIONS,
    LEAST_MARGIN,
    Envelope,
    approach_speed,
    stopping_distance,
)
from samp_se_autopilot.docking.leaning import STEERING_TILT, TILTS_ABOVE
from samp_se_autopilot.docking.routes import last_height
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Connector, Dock, ShipState
from samp_se_autopilot.docking.surroundings import ENDLESS_M, Kind, Solid, solids
from samp_se_autopilot.geometry import ZERO, Quat, Vec3, clamp

RESPONSE_S = 0.15  # thrust aims to reach, in this time, the velocity wanted by then
CARRIED_WITHIN_M = 30.0  # of a spinning station's hull, the ship goes round with it
COASTING_MPS = 0.8  # on the last stretch, for a ship that must turn to change its velocity
BURNING_SHARE = 0.4  # of the time, for such a ship: the rest goes on turning
STEEP = 0.7  # the upward share of a dock's axis, from which that is the way out of the ground


class Approach:
    """*Up* is out of the dock's face, whatever gravity says, and velocities are relative to it.

    `height` and `sideways` are those that the connector's face has once the ship has turned.
    """

    def __init__(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        attitude: Quat | None = None,
    ) -> None:
        """`attitude` is the one to dock in, if that has been settled."""
        motion = state.motion
        self.state, self.connector, self.dock, self.settings = state, connector, dock, settings
        self.pace = settings.pace
        self.up = up = dock.axis
        self.attitude = attitude or docking_attitude(state, connector, dock)
        self.misalignment = motion.attitude.turn_to(self.attitude).length()
        self.docked = dock.position - self.attitude.rotate(connector.position)  # centre of mass
        self.solids = solids(state, connector, dock, settings)

        self.weight = state.gravity - dock.acceleration  # as it is felt at the dock
        self.carried, self.circling = dock.velocity, ZERO
        if dock.spin != ZERO:
            self._go_round_with_the_dock()
        self.velocity = motion.velocity - self.carried
        self.envelope = Envelope(state.ship, self.attitude, self.weight, state.trust)
        self.missing = self.envelope.missing() if self.envelope.margin < LEAST_MARGIN else []
        self.tilts = self.weight.length() >= TILTS_ABOVE
        self.leaned_thrust, self.leaning_time = self._cost_of_leaning()

        self.here = motion.position + self.velocity * RESPONSE_S  # where a command takes hold
        offset = motion.position - self.docked
        self.height, self.sideways = offset.dot(up), offset.across(up)
        self.swing = connector.position.length() * min(self.misalignment, 2.0)
        # How far off the axis the face is, or would end up if the ship braked now.
        drift = self.velocity.across(up)
        skid = stopping_distance(drift.length(), self.greatest(-drift.unit()))
        self.miss = max(self.sideways.length(), (self.sideways + drift.unit() * skid).length())

    def _go_round_with_the_dock(self) -> None:
        """`circling` is the acceleration that this takes."""
        dock, motion = self.dock, self.state.motion
        arm = motion.position - dock.position
        route = [waypoint.position.length() for waypoint in dock.berth.route[:1]]
        near = CARRIED_WITHIN_M + dock.hull.size.length() + self.state.hull.size.length()
        spin = dock.spin * min(1.0, max([near, *route]) / (arm.length() or 1.0)) ** 2
        self.carried += spin.cross(arm)
        self.circling = spin.cross(spin.cross(arm) + (motion.velocity - self.carried) * 2)

    def _cost_of_leaning(self) -> tuple[float, float]:
        """What the ship can make in a direction without thrust, and how long it takes to."""
        if not self.missing:
            return 0.0, 0.0
        state, ship = self.state, self.state.ship
        angle = 4 * STEERING_TILT if self.tilts else math.pi
        slowest = max(turning_time(state, axis * angle) for axis in DIRECTIONS[:3])
        seconds = slowest + 2 / self.settings.attitude.p
        if self.tilts:
            return self.weight.length() * math.tan(STEERING_TILT), seconds
        pushes = [force / ship.mass for force in ship.thrusts]
        return min([each for each in pushes if each >= LEAST_MARGIN], default=0.0), seconds

    @functools.cached_property
    def mouth(self) -> float:
        """The height at which the hull comes clear of what the dock is sunk into."""
        axis, mouth = (self.docked, self.docked + self.up * ENDLESS_M), 0.0
        for solid in self.solids:
            is_pit = solid.kind == Kind.GROUND and solid.shape.axes[0].dot(self.up) > STEEP
            if solid.kind == Kind.STATION or is_pit:
                crossing = solid.for_centre(self.attitude).crossing(*axis)
                mouth = max(mouth, crossing[1] * ENDLESS_M if crossing else 0.0)
        return mouth

    def standoff_height(self, indoors: bool) -> float:
        """Of the approach point."""
        height, route = self.pace.approach_height, self.dock.berth.route
        if route:
            return last_height(self.dock.berth, height)
        if self.missing and not self.tilts:  # room to turn about, and time to turn back
            height += 2 * (self.connector.position.length() + COASTING_MPS * self.leaning_time)
        return height if indoors else max(height, self.mouth + 1.5 * WIDE_M)

    def drift(self, solid: Solid) -> Vec3:
        """Its velocity, relative to the dock as the ship's is."""
        return ZERO if solid.moves_with_dock else solid.velocity - self.carried

    def greatest(self, direction: Vec3) -> float:
        """The acceleration along a unit vector that the ship can count on."""
        greatest = self.envelope.greatest(direction, self.leaned_thrust)
        if self.missing and not self.tilts and (aside := direction.across(self.up).length()):
            greatest = min(greatest, BURNING_SHARE * self.leaned_thrust / aside)
        return max(greatest, 1e-3)

    def lag(self, direction: Vec3) -> float:
        """How long it takes to begin to accelerate along a unit vector."""
        shares = [direction.dot(way) for way in self.missing]
        if self.tilts:  # a tilt has to be taken off again, so it slows the opposite way too
            shares = list(map(abs, shares))
        elif shares:  # a roll takes the thrusters away from every side
            shares.append(direction.across(self.up).length())
        return self.leaning_time * clamp(2 * max(shares, default=0.0), 0.0, 1.0)

    def speed_for(self, distance: float, braking_along: Vec3) -> float:
        """The speed from which the ship still stops in the distance."""
        braking = self.pace.braking_share * self.greatest(braking_along)
        settling = self.pace.settling_time + (3 * self.lag(braking_along) if self.missing else 0)
        return approach_speed(distance, braking, settling)

    def velocity_along(self, way: Vec3) -> Vec3:
        """The fastest straight flight from which the ship still stops at the end of `way`."""
        direction = way.unit()
        return direction * self.speed_for(way.length(), -direction)

    def within_limits(self, velocity: Vec3, limit: float) -> Vec3:
        """Under the limits, and under the game's cap once the dock's own speed is added."""
        carried, cap = self.carried, self.state.physics.speed_cap
        along = carried.dot(velocity.unit())
        left = math.sqrt(max(0.0, along * along + cap * cap - carried.dot(carried))) - along
        return velocity.limited(clamp(left, 0.0, min(limit, self.pace.speed_limit)))
