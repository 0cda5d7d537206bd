"""What a docking controller is told, and what it answers.

The body frame has its origin at the centre of mass: x forward, y left, z up. A connector's
own frame is at the centre of its face, with x pointing out of it.
"""

from __future__ import annotations

import enum
import math
from typing import Any, NamedTuple

from samp_se_autopilot.geometry import IDENTITY, ZERO, Quat, Vec3, is_finite

MAX_COMMAND_DELAY = 30  # ticks
MAX_OBSTACLES = 32
MAX_WAYPOINTS = 100
LEAST_SPIN = 1e-4  # rad/s; a dock that turns more slowly is taken not to


class Physics(NamedTuple):
    """The world's rules. The defaults are the unmodded game's."""

    tick_period: float = 1 / 60
    speed_cap: float = 100.0
    angular_damping: float = 0.1  # 1/s


class Ship(NamedTuple):
    mass: float
    inertia: Vec3
    thrust_positive: Vec3  # the greatest push along +x, +y and +z
    thrust_negative: Vec3  # and along -x, -y and -z, as magnitudes
    gyro_torque: float
    max_rate: float

    @property
    def thrusts(self) -> tuple[float, ...]:
        """Along +x, +y, +z, -x, -y and -z."""
        return (*self.thrust_positive, *self.thrust_negative)


class Trust(NamedTuple):
    """How far a ship's figures and its link have been borne out in flight."""

    positive: Vec3 = Vec3(1.0, 1.0, 1.0)  # the share of each thrust that is sure to be there
    negative: Vec3 = Vec3(1.0, 1.0, 1.0)
    roughness: float = 0.0  # 0 for exact states, a punctual link and a steady dock; up to 1


class Motion(NamedTuple):
    position: Vec3
    velocity: Vec3  # world frame
    attitude: Quat
    rates: Vec3  # body frame


class Box(NamedTuple):
    """The extent of a grid. Its size is zero where that is not known."""

    centre: Vec3 = ZERO
    orientation: Quat = IDENTITY
    size: Vec3 = ZERO


class Obstacle(NamedTuple):
    """Something to keep clear of, in the world frame."""

    box: Box
    velocity: Vec3 = ZERO

    def after(self, seconds: float) -> Obstacle:
        if self.velocity == ZERO:
            return self
        (centre, orientation, size), velocity = self
        return Obstacle(Box(centre.plus(velocity, seconds), orientation, size), velocity)


class Waypoint(NamedTuple):
    """A point of a route, in the dock's own frame."""

    position: Vec3  # of the ship's connector
    attitude: Quat | None = None  # to have there; None is the docking attitude
    speed: float = math.inf  # the most to fly at, from here to the next


class Berth(NamedTuple):
    """How a ship is to come to a dock, in the dock's own frame."""

    attitude: Quat | None = None  # as recorded; None leaves the heading free
    route: tuple[Waypoint, ...] = ()  # in the order flown on the way in
    passed: int = 0  # how many of them are behind the ship


class ConnectorStatus(enum.IntEnum):
    UNCONNECTED = 0
    CONNECTABLE = 1
    CONNECTED = 2


class Connector(NamedTuple):
    """One of the ship's connectors, in the body frame."""

    id: str
    position: Vec3
    orientation: Quat
    status: ConnectorStatus = ConnectorStatus.UNCONNECTED
    dock_id: str = ""  # what it is connectable or connected to

    @property
    def axis(self) -> Vec3:
        return self.orientation.forward()


class Dock(NamedTuple):
    """A connector to dock at, in the world frame."""

    id: str
    name: str
    position: Vec3
    orientation: Quat
    velocity: Vec3 = ZERO
    spin: Vec3 = ZERO
    hull: Box = Box()  # of what it is mounted on, in the dock's own frame
    acceleration: Vec3 = ZERO  # drivers leave this to the supervisor
    berth: Berth = Berth()  # a saved location's takes the place of a driver's

    @property
    def axis(self) -> Vec3:
        return self.orientation.forward()

    def after(self, seconds: float) -> Dock:
        """Where it will be, if its acceleration stays the same in its own frame."""
        if self.spin == self.acceleration == ZERO:
            if self.velocity == ZERO:
                return self
            return Dock(self.id, self.name, self.position.plus(self.velocity, seconds), *self[3:])
        spin, arm, drift, straight = self.orbit()
        turn = Quat.from_rotation_vector(spin * seconds)
        swung = turn.rotate(arm)
        return self._replace(
            position=self.position + (drift + straight * (seconds / 2)) * seconds + swung - arm,
            orientation=turn * self.orientation,
            velocity=drift + straight * seconds + spin.cross(swung),
            acceleration=turn.rotate(self.acceleration),
        )

    def orbit(self) -> tuple[Vec3, Vec3, Vec3, Vec3]:
        """Its motion as a spin, on an arm, about a centre with a velocity and an acceleration."""
        rate = self.spin.length()
        if rate < LEAST_SPIN:
            return ZERO, ZERO, self.velocity, self.acceleration
        inward = self.acceleration.across(self.spin / rate)
        arm = inward / -(rate * rate)
        return self.spin, arm, self.velocity - self.spin.cross(arm), self.acceleration - inward

    def fault(self) -> str:
        usable = is_finite(self.position, self.orientation, self.velocity, self.spin, *self.hull)
        attitude, route, _ = self.berth
        if len(route) > MAX_WAYPOINTS:
            return f"a dock's route has over {MAX_WAYPOINTS} waypoints"
        if attitude or route:
            points = [(*each.position, *(each.attitude or ())) for each in route]
            usable &= is_finite(attitude or (), *points)
        return "" if usable else "a dock is not finite, or has no orientation"


class ShipState(NamedTuple):
    stamp_ns: int
    tick: int
    command_delay: int  # ticks from this one to the one in which its answer acts
    motion: Motion
    ship: Ship
    gravity: Vec3
    physics: Physics
    connectors: tuple[Connector, ...]
    docks: tuple[Dock, ...]
    hull: Box = Box()  # body frame
    height_above_ground: float = math.inf
    pilot_override: bool = False
    obstacles: tuple[Obstacle, ...] = ()
    command_tick: int = 0  # of the command that acted in the last tick; 0 if none did
    # Drivers leave the rest to the supervisor.
    trust: Trust = Trust()
    ground_rise: float = 0.0  # m/s at which the ground below comes up, as the ship flies over it

    @property
    def acting_tick(self) -> int:
        return self.tick + self.command_delay

    @property
    def locked_connector(self) -> Connector | None:
        return next((c for c in self.connectors if c.status == ConnectorStatus.CONNECTED), None)

    def moved_on(self, seconds: float, motion: Motion, **changes: Any) -> ShipState:
        """With the ship's motion some seconds on, and all round it carried on as it was going."""
        if self.height_above_ground < math.inf:
            sunk = (motion.position - self.motion.position).dot(self.gravity.unit())
            changes["height_above_ground"] = self.height_above_ground - sunk
        if self.obstacles:
            changes["obstacles"] = tuple([each.after(seconds) for each in self.obstacles])
        docks = tuple([each.after(seconds) for each in self.docks])
        return self._replace(motion=motion, docks=docks, **changes)

    def connector(self, connector_id: str) -> Connector | None:
        return _with_id(self.connectors, connector_id)

    def dock(self, dock_id: str) -> Dock | None:
        return _with_id(self.docks, dock_id)

    def fault(self) -> str:
        mass, inertia, positive, negative, torque, max_rate = self.ship
        figures = (mass, *inertia, *positive, *negative, torque, max_rate, *self.physics)
        mounts = [(*each.position, *each.orientation) for each in self.connectors]
        if not is_finite(*self.motion, self.gravity, figures, *mounts, *self.hull):
            return "it is not finite, or has no attitude"
        if min(figures) < 0 or not all((mass, *inertia, *self.physics[:2])):
            return "its mass, inertia, thrust, tick period or speed cap is not positive"
        if not self.height_above_ground > -math.inf:  # written so that NaN fails
            return "its height above the ground is not a number"
        if self.command_delay > MAX_COMMAND_DELAY:
            return f"its command delay is over {MAX_COMMAND_DELAY} ticks"
        if len(self.obstacles) > MAX_OBSTACLES:
            return f"it has over {MAX_OBSTACLES} obstacles"
        if not all(is_finite(*box, velocity) for box, velocity in self.obstacles):
            return "an obstacle is not finite, or has no orientation"
        return next(filter(None, map(Dock.fault, self.docks)), "")


def _with_id[Part: (Connector, Dock)](parts: tuple[Part, ...], wanted: str) -> Part | None:
    for part in parts:
        if part.id == wanted:
            return part
    return None


class Latch(enum.IntEnum):
    """What to do with a connector."""

    LEAVE = 0
    LOCK = 1
    UNLOCK = 2


class ShipCommand(NamedTuple):
    tick: int  # in which it acts
    active: bool = False  # False hands the ship back: no overrides, and the dampeners on
    throttle: Vec3 = ZERO  # -1 to 1 on each body axis, so opposed thrusters never both fire
    rates: Vec3 = ZERO  # body frame
    latch: Latch = Latch.LEAVE
    connector_id: str = ""
    dock_id: str = ""  # whose live pose the driver should report


class Phase(enum.IntEnum):
    IDLE = 0
    ALIGNMENT = 1
    CORRECTION = 2
    WAYPOINT = 3
    LANDING = 4
    BACKING_OUT = 5  # to the approach point: undocking, or after a failure

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


DOCKING_PHASES = (Phase.ALIGNMENT, Phase.CORRECTION, Phase.WAYPOINT, Phase.LANDING)


class Guidance(NamedTuple):
    """A controller's answer."""

    phase: Phase
    throttle: Vec3
    rates: Vec3
    waypoint: Vec3  # where the connector is being taken, in the world frame
    passed: int = 0  # how many waypoints of the berth's route are now behind the ship


def face_offset(motion: Motion, connector: Connector, dock: Dock) -> Vec3:
    """From the dock's face to the connector's, in the world frame."""
    return motion.position - dock.position + motion.attitude.rotate(connector.position)


def face_in_dock_frame(motion: Motion, connector: Connector, dock: Dock) -> Vec3:
    return dock.orientation.unrotate(face_offset(motion, connector, dock))
