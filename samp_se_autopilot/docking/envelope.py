"""How hard a ship can accelerate, in any direction, and how fast that lets it approach."""

from __future__ import annotations

import math

from samp_se_autopilot.docking.model import throttle_for, thrust
from samp_se_autopilot.docking.state import Ship, Trust
from samp_se_autopilot.geometry import X_AXIS, Y_AXIS, Z_AXIS, Quat, Vec3

DIRECTIONS = (X_AXIS, Y_AXIS, Z_AXIS, -X_AXIS, -Y_AXIS, -Z_AXIS)
LEAST_MARGIN = 0.05  # m/s²; a direction with less to spare counts as having no thrust


class Envelope:
    """The accelerations that a ship can make in one attitude: a box, shifted by gravity.

    Directions and accelerations are in the world frame.
    """

    def __init__(
        self, ship: Ship, attitude: Quat, gravity: Vec3, trust: Trust | None = None
    ) -> None:
        self._ship, self._attitude = ship, attitude
        self._gravity = attitude.unrotate(gravity)
        self._room = (
            *self._gravity.plus(ship.thrust_positive, 1 / ship.mass),
            *(-self._gravity).plus(ship.thrust_negative, 1 / ship.mass),
        )
        # What is left in the weakest direction once the ship hovers. Negative if it cannot.
        self.margin = min(self._room)
        self._sure = (*trust.positive, *trust.negative) if trust else (1.0,) * 6

    def greatest(self, direction: Vec3, where_missing: float = 0.0) -> float:
        """The greatest acceleration that is sure to be had exactly along a unit vector.

        Directions without thrust are taken to have `where_missing`.
        """
        least = math.inf
        for axis, share in enumerate(self._attitude.unrotate(direction)):
            if abs(share) > 1e-6:
                way = axis if share > 0 else axis + 3
                room = self._room[way]
                sure = room * self._sure[way] if room >= LEAST_MARGIN else where_missing
                most = sure / abs(share)
                least = most if most < least else least
        return least if least < math.inf else max(self.margin, where_missing)

    def utmost(self, direction: Vec3) -> float:
        """The greatest acceleration along a unit vector, whatever happens across it."""
        x, y, z = self._attitude.unrotate(direction)
        shares = zip(self._room, (x, y, z, -x, -y, -z), strict=True)
        return sum([room * share for room, share in shares if share > 0])

    def missing(self) -> list[Vec3]:
        """The directions in which the ship cannot accelerate without turning."""
        rooms = zip(DIRECTIONS, self._room, strict=True)
        return [self._attitude.rotate(way) for way, room in rooms if room < LEAST_MARGIN]

    def acceleration(self, throttle: Vec3) -> Vec3:
        return self._attitude.rotate(thrust(self._ship, throttle) / self._ship.mass + self._gravity)

    def throttle(self, acceleration: Vec3, priority: Vec3) -> Vec3:
        """The throttle nearest to an acceleration, giving up its part along `priority` last."""
        ship = self._ship
        wanted = (self._attitude.unrotate(acceleration) - self._gravity) * ship.mass
        priority = self._attitude.unrotate(priority)
        asked = wanted
        for _ in range(8):
            throttle = throttle_for(ship, asked)
            shortfall = (wanted - thrust(ship, throttle)).dot(priority)
            # Done, unless thrusters at a slant to `priority` can still make up for it.
            if shortfall < 0.01 * ship.mass or max(map(abs, priority)) > 0.999:
                break
            asked += priority * (1.5 * shortfall)
        return throttle


def approach_speed(distance: float, braking: float, settling_time: float) -> float:
    """The speed from which a reverse burn stops in `distance`, signed like it.

    The last stretch is exponential, or the burn would chatter about the target.
    """
    exponential_from = braking * settling_time**2
    if abs(distance) <= exponential_from:
        return distance / settling_time
    return math.copysign(math.sqrt(braking * (2 * abs(distance) - exponential_from)), distance)


def stopping_distance(speed: float, braking: float) -> float:
    return speed * speed / (2 * braking)
