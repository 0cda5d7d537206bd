"""The schema of a file of docking cases."""

from __future__ import annotations

import functools
import math
from dataclasses import MISSING, dataclass
from typing import Any, Literal, NamedTuple

from samp_se_autopilot.docking.state import (
    MAX_COMMAND_DELAY,
    MAX_OBSTACLES,
    Box,
    Connector,
    Dock,
    Motion,
    Obstacle,
    Physics,
    Ship,
    face_offset,
)
from samp_se_autopilot.geometry import IDENTITY, Z_AXIS, ZERO, Quat, Vec3
from samp_se_autopilot.settings import InputError, setting
from samp_se_autopilot.sim.dock_spec import DockSpec, ObstacleSpec, check_direction
from samp_se_autopilot.sim.docking_faults import Faults

Ending = Literal["docked", "undocked", "refused", "failed", "canceled"]


def _required(description: str, **rule: Any) -> Any:
    return setting(MISSING, description, **rule)


@dataclass(frozen=True)
class Model:
    tick_hz: float = setting(60.0, "Ticks a second", low=10, high=240)
    speed_cap_mps: float = setting(100.0, "The game's speed limit", low=1, high=10_000)
    angular_damping_per_s: float = setting(0.1, "How fast spin dies away", low=0, high=5)
    capture_distance_m: float = setting(math.sqrt(0.35), "Connectable inside", low=0.1, high=3)
    release_distance_m: float = setting(math.sqrt(0.5), "Unconnected outside", low=0.1, high=5)
    capture_angle_deg: float = setting(20.0, "Connectable within", low=0.1, high=180)
    capture_every_ticks: int = setting(
        1, "How often that is tested; 40 in the game", low=1, high=240
    )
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
        check_direction(self.axis)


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
    obstacles: tuple[ObstacleSpec, ...] = ()
    ground_level_m: float | None = setting(None, "Of flat ground, along the way up from the origin")
    goal: Literal["dock", "undock"] = setting("dock", "What the pilot asks for")
    cancel_at_s: float = setting(1e6, "When the pilot cancels that; in headless runs only", low=0)
    expect: Ending | None = setting(None, "The right outcome, if that is not to reach the goal")
    faults: Faults = Faults()
    description: object = None
    labels: object = None
    lower_bounds_s: object = None

    def __post_init__(self) -> None:
        if len(self.obstacles) > MAX_OBSTACLES:
            raise InputError(f"there are more obstacles than the limit of {MAX_OBSTACLES}")
        if self.ground_level_m is not None and self.gravity_mps2 == ZERO:
            raise InputError("ground_level_m needs gravity_mps2, to say which way is up")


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
    obstacles: tuple[Obstacle, ...] = ()
    walls: tuple[Box, ...] = ()  # in the dock's frame; without any, its whole hull is solid
    ground_level: float = -math.inf
    dock_boost: tuple[Vec3, float] = (ZERO, math.inf)  # the acceleration that ends, and when
    undocking: bool = False
    cancel_at: float = math.inf
    expect: str = "docked"
    faults: Faults = Faults()

    @property
    def physics(self) -> Physics:
        model = self.model
        return Physics(1 / model.tick_hz, model.speed_cap_mps, model.angular_damping_per_s)


@dataclass(frozen=True)
class DockingFile:
    format: Literal["docking-cases/1"]
    ships: dict[str, ShipSpec] | None = None
    cases: tuple[CaseSpec, ...] = ()
    random_cases: int = setting(0, "How many seeded random ships to add", low=0, high=100_000)
    first_seed: int = setting(0, "Of those", low=0)
    model: Model = Model()
    description: object = None
    conventions: object = None

    def resolved(self) -> tuple[DockingCase, ...]:
        return tuple(map(self._resolve, self.cases))

    def _resolve(self, spec: CaseSpec) -> DockingCase:
        ship, dock, start = self._ship_named(spec), spec.dock, spec.start
        mount = ship.connector
        case = DockingCase(
            spec.id,
            self.model,
            ship.ship(),
            Connector("connector", mount.face_position_m, Quat.facing(mount.axis.unit(), mount.up)),
            dock.dock(),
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
            tuple(each.obstacle() for each in spec.obstacles),
            tuple(map(dock.local_box, dock.walls)),
            -math.inf if spec.ground_level_m is None else spec.ground_level_m,
            (dock.acceleration_mps2, dock.accelerates_for_s),
            spec.goal == "undock",
            spec.cancel_at_s,
            spec.expect or f"{spec.goal}ed",
            spec.faults,
        )
        gap = face_offset(case.start, case.connector, case.dock).length()
        if start.locked and gap > self.model.capture_distance_m:
            raise InputError(f"case {spec.id} starts locked, but {gap:.1f} m from the dock")
        return case

    def _ship_named(self, spec: CaseSpec) -> ShipSpec:
        ships = self.ships or {}
        if spec.ship in ships:
            return ships[spec.ship]
        alike = self._by_folded_name.get(spec.ship.strip().casefold(), [])
        if len(alike) != 1:
            known = ", ".join(ships) or "none"
            raise InputError(f"case {spec.id}: no ship {spec.ship!r}; the ships are {known}")
        return alike[0]

    @functools.cached_property
    def _by_folded_name(self) -> dict[str, list[ShipSpec]]:
        folded: dict[str, list[ShipSpec]] = {}
        for name, ship in (self.ships or {}).items():
            folded.setdefault(name.casefold(), []).append(ship)
        return folded
