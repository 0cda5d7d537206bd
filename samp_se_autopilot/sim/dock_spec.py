"""The schema of a dock in a file of cases, and of what stands round it."""

from __future__ import annotations

from dataclasses import dataclass

from samp_se_autopilot.docking.locations import WaypointSpec, check_route
from samp_se_autopilot.docking.state import Berth, Box, Dock, Obstacle, Waypoint
from samp_se_autopilot.geometry import IDENTITY, Z_AXIS, ZERO, Quat, Vec3
from samp_se_autopilot.settings import InputError, setting

MAX_WALLS = 64


def check_direction(axis: Vec3) -> None:
    if axis.length() < 1e-6:
        raise InputError("axis has no direction")


@dataclass(frozen=True)
class BoxSpec:
    centre_m: Vec3 = setting(description="In the world frame, at the start")
    size_m: Vec3 = setting(description="Along its own axes", low=0.01, high=1e5)
    orientation_xyzw: Quat = setting(IDENTITY, "Turns its axes into the world")
    description: object = None


@dataclass(frozen=True)
class ObstacleSpec(BoxSpec):
    velocity_mps: Vec3 = setting(ZERO, "Constant", low=-1e4, high=1e4)

    def obstacle(self) -> Obstacle:
        return Obstacle(Box(self.centre_m, self.orientation_xyzw, self.size_m), self.velocity_mps)


@dataclass(frozen=True)
class RoutePointSpec(WaypointSpec):
    position_m: Vec3 = setting(description="Of the ship's connector, in the world at the start")
    orientation_xyzw: Quat | None = setting(None, "Of the ship there; as docked if left out")


@dataclass(frozen=True)
class DockSpec:
    name: str = setting("home", "What to ask the planner for")
    face_position_m: Vec3 = setting(ZERO, "At the start")
    axis: Vec3 = setting(Z_AXIS, "Out of the face")
    velocity_mps: Vec3 = setting(ZERO, "At the start, besides its spin", low=-1e4, high=1e4)
    acceleration_mps2: Vec3 = setting(ZERO, "Turns with the dock", low=-100, high=100)
    accelerates_for_s: float = setting(1e6, "After which it does not", low=0)
    angular_velocity_radps: Vec3 = setting(ZERO, "In the world frame", low=-10, high=10)
    centre_of_spin_m: Vec3 | None = setting(None, "At the start; the face if left out")
    hull: BoxSpec | None = setting(None, "The station's outline, which the driver reports")
    walls: tuple[BoxSpec, ...] = setting((), "What is really solid, if less than the outline")
    route: tuple[RoutePointSpec, ...] = ()
    docked_ship_orientation_xyzw: Quat | None = setting(None, "In the world frame, at the start")
    keep_heading: bool = setting(False, "Whether the ship must dock in that orientation")
    centre_to_face_m: object = None

    def __post_init__(self) -> None:
        if not self.name:
            raise InputError("name must not be empty")
        check_direction(self.axis)
        check_route(self.route)
        if self.keep_heading and not self.docked_ship_orientation_xyzw:
            raise InputError("keep_heading needs docked_ship_orientation_xyzw")
        if len(self.walls) > MAX_WALLS:
            raise InputError(f"there are more walls than the limit of {MAX_WALLS}")

    @property
    def orientation(self) -> Quat:
        axis = self.axis.unit()
        return Quat.facing(axis, axis.perpendicular())

    def dock(self) -> Dock:
        spin, face = self.angular_velocity_radps, self.face_position_m
        circling = spin.cross(face - (self.centre_of_spin_m or face))
        heading = self.docked_ship_orientation_xyzw if self.keep_heading else None
        # Its name is its id, so a location saved in one scenario finds its namesake in another.
        return Dock(
            self.name,
            self.name,
            face,
            self.orientation,
            self.velocity_mps + circling,
            spin,
            self.local_box(self.hull) if self.hull else Box(),
            self.acceleration_mps2 + spin.cross(circling),
            Berth(heading and self._local(heading), tuple(map(self._waypoint, self.route))),
        )

    def local_box(self, box: BoxSpec) -> Box:
        return Box(self._local_point(box.centre_m), self._local(box.orientation_xyzw), box.size_m)

    def _waypoint(self, spec: RoutePointSpec) -> Waypoint:
        position, attitude, speed = spec.waypoint()
        return Waypoint(self._local_point(position), attitude and self._local(attitude), speed)

    def _local(self, attitude: Quat) -> Quat:
        return self.orientation.inverse() * attitude

    def _local_point(self, point: Vec3) -> Vec3:
        return self.orientation.unrotate(point - self.face_position_m)
