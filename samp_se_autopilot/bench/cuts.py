"""What becomes of a ship whose link is cut for good, at each second of a docking."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import NamedTuple

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import shipped_dockings
from samp_se_autopilot.docking.contact import CAPTURE_M, HARMLESS_MPS
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.geometry import ZERO
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_run import HeadlessDocking, dock
from samp_se_autopilot.sim.docking_world import DockingWorld

WATCHED_S = 30.0
AT_REST_MPS = 0.3


class Fate(NamedTuple):
    impact_mps: float = 0.0  # against the station or the dock
    is_adrift: bool = False  # neither at rest nor struck, by the end of the watch


def measure() -> Iterator[Figure]:
    # Dampeners stop a ship in the world, which says nothing about a dock that moves.
    cases = [case for case in shipped_dockings("docking") if case.dock.velocity == ZERO]
    for controller, setting in (("optimal", 2), ("optimal", 1), ("classic", 2), ("classic", 1)):
        settings = DockingSettings(controller=controller, speed_setting=setting)
        cuts = [fate for case in cases for fate in fates(case, settings)]
        name, unit = f"link cut, {controller} at setting {setting}", f"% of {len(cuts)}"
        struck = sum(each.impact_mps > HARMLESS_MPS for each in cuts)
        yield Figure(f"{name}: strikes the station", 100 * struck / len(cuts), unit)
        yield Figure(f"{name}: hardest impact", max(each.impact_mps for each in cuts), "m/s")
        adrift = sum(each.is_adrift for each in cuts)
        yield Figure(f"{name}: not at rest in {WATCHED_S:g} s", 100 * adrift / len(cuts), unit)


def fates(case: DockingCase, settings: DockingSettings) -> list[Fate]:
    """One for each second of the flight."""
    found: list[Fate] = []

    class Forking(HeadlessDocking):
        def poll(self) -> None:
            super().poll()
            if self.world.time >= len(found) + 0.5:
                found.append(_left_alone(copy.deepcopy(self.world, {id(case): case})))

    dock(case, settings, graph=Forking)
    return found


def _left_alone(world: DockingWorld) -> Fate:
    until = world.time + WATCHED_S
    while world.time < until:
        world.advance()
        contact = world.contact
        if contact.gap < CAPTURE_M or contact.is_inside_station(world.case.model.near_radius_m):
            return Fate(impact_mps=contact.speed)
        if not world.in_force and contact.speed < AT_REST_MPS:
            return Fate()
    return Fate(is_adrift=True)
