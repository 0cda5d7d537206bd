"""Harder conditions that any docking case can be flown under."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

from samp_se_autopilot.docking.state import Box
from samp_se_autopilot.geometry import X_AXIS, ZERO, Vec3
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_faults import ROUGH
from samp_se_autopilot.sim.scenarios import Case

STATION_DEPTH_M = 40.0


def with_faults(case: DockingCase) -> DockingCase:
    """Figures misreported, noise, jitter and loss, on top of the case's own mishaps."""
    names = "misreport", "position_noise_m", "velocity_noise_mps", "jitter_ticks", "packet_loss"
    rough = {name: getattr(ROUGH, name) for name in names}
    return case._replace(faults=replace(case.faults, **rough))


def with_station(case: DockingCase) -> DockingCase:
    """What the game's bridge would report: a station behind the dock, and ground below both."""
    width, dock = 2 * case.model.near_radius_m, case.dock
    if dock.hull.size == ZERO and width:
        hull = Box(X_AXIS * (-STATION_DEPTH_M / 2), size=Vec3(STATION_DEPTH_M, width, width))
        case = case._replace(dock=dock._replace(hull=hull))
    is_sinking = dock.velocity.dot(case.gravity) > 0  # it would meet any ground
    if case.gravity != ZERO and case.ground_level == -math.inf and not is_sinking:
        up = -case.gravity.unit()
        sink = min(case.start.velocity.dot(up), 0.0)  # a second of it for each m/s, to pull out in
        lowest = min(case.start.position.dot(up) - sink * sink, dock.position.dot(up))
        case = case._replace(ground_level=lowest - STATION_DEPTH_M)
    return case


CONDITIONS: dict[str, Callable[[DockingCase], DockingCase]] = {
    "faults": with_faults,
    "station": with_station,
}


def under(conditions: Iterable[str], case: Case) -> DockingCase:
    if not isinstance(case, DockingCase):
        raise InputError("--with is for docking cases")
    for name in conditions:
        case = CONDITIONS[name](case)
    return case
