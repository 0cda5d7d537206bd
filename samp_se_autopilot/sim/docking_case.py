"""The schema of a file of docking cases."""

from __future__ import annotations

import math
from dataclasses import MISSING, dataclass
from typing import Any, Literal, NamedTuple

from samp_se_autopilot.docking.state import (
    MAX_COMMAND_DELAY,
    Box,
    Connector,
    Dock,
    Motion,
    Physics,
    Ship,
    face_offset,
)
from samp_se_autopilot.geometry import IDENTITY, Z_AXIS, ZERO, Quat, Vec3
from samp_se_autopilot.settings import InputError, setting


def _required(description: str, **rule: Any) -> Any:
    return setting(MISSING, description, **rule)


def _check_direction(axis: Vec3) -> None:
    if axis.length() < 1e-6:
        raise InputError("axis has no direction")


@dataclass(frozen=True)
class Model:
    tick_hz: float = setting(60.0, "Ticks a second", low=10, high=240)
    speed_cap_mps: float = setting(100.0, "The game's speed limit", low=1, high=10_000)
    angular_damping_per_s: float = setting(0.1, "How fast spin dies away", low=0, high=5)
    capture_distance_m: float = setting(math.sqrt(0.35), "Connectable inside", low=0.1, high=3)
    release_distance_m: float = setting(math.sqrt(0.5), "Unconnected outside", low=0.1, high=5)
    capture_angle_deg: float = setting(20.0, "Connectable within", low=0.1, high=180)
    near_radius_m: float = setting(10.0, "Radius of the station behind the dock", low=0, high=1e4)
    soft_speed_mps: float = setting(2.0, "Faster contact is a crash", low=0, high=100)
    time_limit_s: float = setting(900.0, "A run fails after this", low=1, high=36_000)


@dataclass(frozen=True)
class Thrusts:
    forward: float = setting(0.0, "Greatest push forward", key="+x", low=0, high=1e15)
    backward: float = setting(0.0, "Greatest push backward", key="-x", low=0, high=1e15)
    left: float = setting(0.0, "Greatest push to the left", key="+y", low=0, high=1e15)
    right: float = setting(0.0, "Greatest push to the right", key="-y", low=0, high=1e15)
    up: float = setting(0.0, "Greatest push upward", key="+z", low=0, high=1e15)
    down: float = setting(0.0, "Greatest push downward", key="-z", low=0, high=1e15)


@dataclass(frozen=True)
class ConnectorSpec:
    face_position_m: Vec3 = _required("From the centre of mass", low=-1e4, high=1e4)
    axis: Vec3 = _required("Out of the face")
    up: Vec3 = setting(Z_AXIS, "The block's up")
    centre_to_face_m: object = None

    def __post_init__(self) -> None:
        _check_direction(self.axis)


@dataclass(frozen=True)
class ShipSpec:
    mass_kg: float = _required("Mass", low=1, high=1e12)
    max_thrust_n: Thrusts = _required("By direction")
    gyro_torque_nm: float = _required("Of all gyros together", low=0, high=1e18)
    connector: ConnectorSpec = _required("In the body frame")
    inertia_diag_kgm2: Vec3 | None = setting(None, "About x, y and z", low=1e-3, high=1e20)
    hull_box_m: Vec3 | None = setting(None, "Size; gives the inertia if that is absent", low=0.1)
    max_angular_rate_radps: float = setting(math.pi, "The game's limit on spin", low=0, high=100)
    description: object = None
    grid: object = None

    def __post_init__(self) -> None:
        self.ship()

    def ship(self) -> Ship:
        if self.inertia_diag_kgm2:
            inertia = self.inertia_diag_kgm2
        elif self.hull_box_m:
            x, y, z = self.hull_box_m.times(self.hull_box_m)
            inertia = Vec3(y + z, x + z, x + y) * (self.mass_kg / 12)
        else:
            raise InputError("missing inertia_diag_kgm2, or hull_box_m to work it out from")
        push = self.max_thrust_n
        return Ship(
            self.mass_kg,
            inertia,
            Vec3(push.forward, push.left, push.up),
            Vec3(push.backward, push.right, push.down),
            self.gyro_torque_nm,
            self.max_angular_rate_radps,
        )


@dataclass(frozen=True)
class DockSpec:
    name: str = setting("home", "What to ask the planner for")
    face_position_m: Vec3 = setting(ZERO, "At the start")
    axis: Vec3 = setting(Z_AXIS, "Out of the face")
    velocity_mps: Vec3 = setting(ZERO, "Constant", low=-1e4, high=1e4)
    docked_ship_orientation_xyzw: object = None
    centre_to_face_m: object = None

    def __post_init__(self) -> None:
        if not self.name:
            raise InputError("name must not be empty")
        _check_direction(self.axis)


@dataclass(frozen=True)
class Start:
    position_m: Vec3 = _required("Of the centre of mass")
    velocity_mps: Vec3 = setting(ZERO, "In the world frame", low=-1e4, high=1e4)
    orientation_xyzw: Quat = setting(IDENTITY, "Turns body vectors into the world")
    angular_velocity_body_radps: Vec3 = setting(ZERO, "In the body frame", low=-100, high=100)
    dampeners: bool = setting(True, "Whether they are on")
    locked: bool = setting(False, "Whether the ship is docked")


@dataclass(frozen=True)
class CaseSpec:
    ship: str = _required("A key of ships")
    start: Start = _required("The ship at the start")
    id: str = setting("docking", "Names the case, and its trace")
    dock: DockSpec = setting(DockSpec(), "In the world frame")
    gravity_mps2: Vec3 = setting(ZERO, "Uniform", low=-1000, high=1000)
    delay_ticks: int = setting(2, "From a state to its command", low=0, high=MAX_COMMAND_DELAY)
    description: object = None
    labels: object = None
    lower_bounds_s: object = None


class DockingCase(NamedTuple):
    """A case with all that it refers to, in the types that the simulator uses."""

    id: str
    model: Model
    ship: Ship
    connector: Connector
    dock: Dock
    start: Motion
    gravity: Vec3 = ZERO
    delay_ticks: int = 2
    dampeners: bool = True
    locked: bool = False
    hull: Box = Box()

    @property
    def physics(self) -> Physics:
        model = self.model
        return Physics(1 / model.tick_hz, model.speed_cap_mps, model.angular_damping_per_s)


@dataclass(frozen=True)
class DockingFile:
    format: Literal["docking-cases/1"]
    ships: dict[str, ShipSpec]
    cases: tuple[CaseSpec, ...]
    model: Model = Model()
    description: object = None
    conventions: object = None

    def resolved(self) -> tuple[DockingCase, ...]:
        return tuple(map(self._resolve, self.cases))

    def _resolve(self, spec: CaseSpec) -> DockingCase:
        ship, dock, start = self._ship_named(spec), spec.dock, spec.start
        mount, dock_axis = ship.connector, dock.axis.unit()
        dock_orientation = Quat.facing(dock_axis, dock_axis.perpendicular())
        case = DockingCase(
            spec.id,
            self.model,
            ship.ship(),
            Connector("connector", mount.face_position_m, Quat.facing(mount.axis.unit(), mount.up)),
            # Its name is its id, so a location saved in one scenario finds its namesake in another.
            Dock(
                dock.name,
                dock.name,
                dock.face_position_m,
                dock_orientation,
                dock.velocity_mps,
            ),
            Motion(
                start.position_m,
                start.velocity_mps,
                start.orientation_xyzw,
                start.angular_velocity_body_radps,
            ),
            spec.gravity_mps2,
            spec.delay_ticks,
            start.dampeners,
            start.locked,
            Box(size=ship.hull_box_m or ZERO),
        )
        gap = face_offset(case.start, case.connector, case.dock).length()
        if start.locked and gap > self.model.capture_distance_m:
            raise InputError(f"case {spec.id} starts locked, but {gap:.1f} m from the dock")
        return case

    def _ship_named(self, spec: CaseSpec) -> ShipSpec:
        if spec.ship in self.ships:
            return self.ships[spec.ship]
        alike = [name for name in self.ships if name.casefold() == spec.ship.strip().casefold()]
        if len(alike) != 1:
            known = ", ".join(self.ships)
            raise InputError(f"case {spec.id}: no ship {spec.ship!r}; the ships are {known}")
        return self.ships[alike[0]]
