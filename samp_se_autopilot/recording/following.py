"""Telling a supervisor what the one on a bag was told: for offline and live replays alike."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from contextlib import suppress

from samp_se_autopilot.docking.goals import CANCELED, Refusal
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.flight.navigation import Charts
from samp_se_autopilot.flight.supervisor import FlightSupervisor
from samp_se_autopilot.messages.setups import DockingSetup, FlightSetup, Goal
from samp_se_autopilot.settings import updated

READY = "ready for the bag"  # what a live controller logs, so that no state is played too soon

# A setup has what came of these: the route, the runway and the goal.
ALREADY_RESOLVED = frozenset({"navigation_file", "locations_file", "target"})
SET_BY_THE_SUPERVISOR = ("engaged", "lateral_mode")


class Follower:
    """Passes on only what changes on the bag, so that a user's own changes last."""

    def __init__(self, pinned: Collection[str]) -> None:
        """The `pinned` parameters never follow the bag."""
        self._unfollowed = ALREADY_RESOLVED | set(pinned)
        self._recorded: dict[str, str] = {}
        self._has_lost_place = True

    def lose_place(self) -> None:
        """The bag has looped or been sought in: take up the flight from the next setup."""
        self._has_lost_place = True
        for name in SET_BY_THE_SUPERVISOR:
            self._recorded.pop(name, None)

    def _changed[S](self, settings: S, parameters: Mapping[str, str]) -> S:
        """Raises `InputError`, as for a controller that is not installed here."""
        fresh = parameters.items() - self._recorded.items()
        changes = {name: value for name, value in fresh if name not in self._unfollowed}
        settings = updated(settings, changes) if changes else settings
        self._recorded = dict(parameters)
        return settings


class FlightFollower(Follower):
    def __init__(self, supervisor: FlightSupervisor, pinned: Collection[str]) -> None:
        super().__init__(pinned)
        self._supervisor = supervisor

    def follow(self, setup: FlightSetup) -> None:
        supervisor, guidance = self._supervisor, self._supervisor.guidance
        runway, route = (
            setup.parameters.get(n, "").strip().casefold() for n in ("runway", "route")
        )
        guidance.charts = Charts(
            guidance.charts.runways | {runway: setup.runway},
            guidance.charts.routes | ({route: setup.route} if setup.route else {}),
        )
        settings = self._changed(supervisor.settings, setup.parameters)
        if settings is not supervisor.settings:
            supervisor.configure(settings)
        if self._has_lost_place:
            self._has_lost_place = False
            guidance.resume(setup.bookmark)


class DockingFollower(Follower):
    def __init__(self, supervisor: DockingSupervisor, pinned: Collection[str]) -> None:
        super().__init__(pinned)
        self._supervisor = supervisor
        self._goal_number = 0
        self._waiting: Goal | None = None

    def follow(self, setup: DockingSetup, now: float) -> None:
        supervisor, number = self._supervisor, setup.goal.number if setup.goal else 0
        supervisor.configure(self._changed(supervisor.settings, setup.parameters))
        if self._has_lost_place or number != self._goal_number:
            self._has_lost_place, self._goal_number, self._waiting = False, number, setup.goal
            if setup.goal is None:
                supervisor.end(CANCELED)
        self.catch_up(now)

    def catch_up(self, now: float) -> None:
        """Call this after each state: a goal cannot begin without one."""
        if self._waiting:
            with suppress(Refusal):
                self._supervisor.resume(self._waiting.destination, self._waiting.undocking, now)
                self._waiting = None
