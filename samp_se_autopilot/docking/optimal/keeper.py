"""Keeping a ship to a plan, and knowing when it no longer can be."""

from __future__ import annotations

import enum
import math

from samp_se_autopilot.docking.contact import FUNNEL_GAP_M
from samp_se_autopilot.docking.optimal import lookout, task
from samp_se_autopilot.docking.optimal.plan import Plan, track
from samp_se_autopilot.docking.optimal.planning import Request
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Connector, Dock, Guidance, ShipState
from samp_se_autopilot.docking.surroundings import reported

TUBE_M = 0.35  # how far off its plan the ship may be at the dock,
TUBE_GROWTH_MPS = 0.4  # how much more for each second before that,
WIDEST_TUBE_M = 4.0  # and at most
STALE_FROM = 0.4  # of the tube
SWERVE = 0.15  # m/s² of the dock's, that the plan did not foresee
GROUND_CHANGE_M = 3.0
WORTH_REPLANNING_S = 0.06
WEAKER = -0.04  # a change in the thrust to be counted on, that calls for a new plan
SHORTFALL_MPS = 0.3  # that thrusters may fail to give, beyond the same share of the burn
THRUST_CHECK_TICKS = 6
LOOKS = 2  # rows of the plan that each step checks against the solids


class Verdict(enum.Enum):
    GOOD = enum.auto()
    STALE = enum.auto()  # still safe to fly, but a new plan is wanted
    VOID = enum.auto()  # through no fault of the ship's
    LOST = enum.auto()


class Keeper:
    def __init__(self, plan: Plan, request: Request) -> None:
        self.plan, self._request = plan, request
        self._looked = 0

    def fits(self, state: ShipState, connector: Connector, dock: Dock) -> bool:
        """Whether the ship is where the plan was made for."""
        if not self.plan.covers(state.acting_tick):
            return False
        return track(self.plan, state, connector, dock)[1] < STALE_FROM * self._tube(state)

    def follow(
        self, state: ShipState, connector: Connector, dock: Dock, settings: DockingSettings
    ) -> tuple[Guidance, Verdict]:
        plan, row = self.plan, state.acting_tick - self.plan.first_tick
        guidance, error = track(plan, state, connector, dock)
        # The dock's drift is tracked as it comes, but not its turning away from what was foreseen.
        foreseen = plan.dock.after(row * state.physics.tick_period)
        is_steady = foreseen.orientation == dock.orientation
        turned = 0.0 if is_steady else foreseen.orientation.turn_to(dock.orientation).length()
        used = (error + turned * (connector.position.length() + FUNNEL_GAP_M)) / self._tube(state)
        efforts = plan.effort[row].tolist()
        if used > 1 or self._lacks_thrust(state, efforts):
            return guidance, Verdict.LOST
        is_slowed = settings.pace.speed_limit < self._request.settings.pace.speed_limit
        if is_slowed or (settings.avoid_obstacles and not self._is_clear(error, state, dock)):
            return guidance, Verdict.VOID
        swerves = (dock.acceleration - foreseen.acceleration).length() > SWERVE
        is_stale = used > STALE_FROM or swerves or self._has_ground_changed(state)
        is_stale = is_stale or self._is_outdated(state, settings, efforts)
        return guidance, Verdict.STALE if is_stale else Verdict.GOOD

    def _tube(self, state: ShipState) -> float:
        plan = self.plan
        ticks = plan.first_tick + min(plan.arrival, plan.in_shaft) - state.acting_tick
        growth = TUBE_GROWTH_MPS * max(ticks, 0) * state.physics.tick_period
        return min(TUBE_M + growth, WIDEST_TUBE_M)

    def _lacks_thrust(self, state: ShipState, efforts: list[float]) -> bool:
        """Whether thrusters that the plan still relies on have failed, or proved much weaker."""
        ship = state.ship
        shortfall = 0.0
        for force, allowed, effort in zip(ship.thrusts, self.plan.thrust, efforts, strict=True):
            if force < allowed * ship.mass:
                shortfall += effort * (1.0 - force / ship.mass / allowed)
        return shortfall > SHORTFALL_MPS - WEAKER * max(efforts)

    def _has_ground_changed(self, state: ShipState) -> bool:
        then = self._request.state
        if math.inf in (state.height_above_ground, then.height_above_ground):
            return False
        sunk = (state.motion.position - then.motion.position).dot(state.gravity.unit())
        risen = then.height_above_ground - state.height_above_ground - sunk
        is_held_up = self.plan.gate.is_shaft or not self.plan.gate.is_dock
        if risen < 0:
            return is_held_up and -risen > GROUND_CHANGE_M
        return risen > GROUND_CHANGE_M and state.height_above_ground < 10 * risen

    def _is_clear(self, error: float, state: ShipState, dock: Dock) -> bool:
        """Sweeps the rest of the plan, a little in each step, since solids come and go."""
        plan, row = self.plan, state.acting_tick - self.plan.first_tick
        solids = reported(state, dock)
        for _ in range(LOOKS if solids else 0):
            looked = self._looked if row <= self._looked < len(plan.motions) else row
            gap, self._looked = lookout.look(plan, looked, solids, state, dock)
            is_soon = (looked - row) * state.physics.tick_period < 1.0
            if gap <= (error / 2 if is_soon and looked < plan.arrival else 0.0):
                return False
        return True

    def _is_outdated(
        self, state: ShipState, settings: DockingSettings, efforts: list[float]
    ) -> bool:
        """Whether the user wants another pace, or enough more or less thrust can be counted on."""
        made_for = self._request.settings
        if (settings.pace, settings.station_radius) != (made_for.pace, made_for.station_radius):
            return True
        if state.tick % THRUST_CHECK_TICKS or not any(efforts):
            return False
        share = task.usable_share(state, settings, self._request.caution)
        thrust = task.usable_thrust(state, self.plan.dock, self.plan.gate.attitude, share)
        groups = list(zip(thrust, self.plan.thrust, efforts, strict=True))
        change = math.fsum([(now / then - 1) * effort**2 for now, then, effort in groups])
        change /= math.fsum([effort**2 for effort in efforts])
        burning = min(
            self.plan.seconds_left(state), max([effort / then for _, then, effort in groups])
        )
        return change < WEAKER or (change > 0.02 and change * burning / 2 > WORTH_REPLANNING_S)
