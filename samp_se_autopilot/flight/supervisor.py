"""When a plane is flown, towards what, and by which controller."""

from __future__ import annotations

import enum
from dataclasses import replace
from typing import NamedTuple

from samp_se_autopilot.flight.controller import CONTROLLERS, FALLBACK, FlightController
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import (
    HeadingConvention,
    PlaneState,
    Steering,
    Target,
    yaw_from_heading,
)
from samp_se_autopilot.freshness import StateWatch
from samp_se_autopilot.geometry import ZERO, Vec3, is_finite
from samp_se_autopilot.settings import InputError

HANDOVER_S = 1.0  # how long a new controller takes to fade in


class Mode(enum.IntEnum):
    DISENGAGED = 0
    WAITING = 1  # engaged, but sending nothing, for the reason given
    FLYING = 2


class FlightStatus(NamedTuple):
    mode: Mode
    reason: str
    controller: str
    target_altitude: float | None  # None until one is set, or is being held
    target_yaw: float | None
    heading_convention: HeadingConvention

    @property
    def summary(self) -> str:
        return ": ".join(filter(None, (self.mode.name.lower(), self.reason)))


class FlightSupervisor:
    """Stands between a stream of states and a controller.

    It may change its own `settings`: it disengages when the state is lost, and swaps in the
    built-in controller for one that fails. `now` is a steady clock, in seconds.
    """

    def __init__(self, settings: AutopilotSettings) -> None:
        self.settings = settings
        self.watch = StateWatch()
        self._make_controller = CONTROLLERS.load(settings.controller)
        self._controller: FlightController | None = None
        self._held_altitude: float | None = None
        self._held_yaw: float | None = None
        self._waiting_for = self.watch.trouble
        self._last_failure = ""
        self._rates: Vec3 | None = None
        self._handover_offset = ZERO
        self._handover_left = 0.0

    @property
    def status(self) -> FlightStatus:
        if not self.settings.engaged:
            mode, reason = Mode.DISENGAGED, self._last_failure
        elif self._waiting_for:
            mode, reason = Mode.WAITING, self._waiting_for
        else:
            mode, reason = Mode.FLYING, self._last_failure
        controller, convention = self.settings.controller, self.settings.heading_convention
        return FlightStatus(mode, reason, controller, *self._targets(), convention)

    def check(self, settings: AutopilotSettings, now: float) -> None:
        """Raise `InputError` if these settings cannot take effect now."""
        CONTROLLERS.load(settings.controller)
        if settings.engaged and not self.settings.engaged and not self.watch.is_fresh(now):
            raise InputError(f"cannot engage: {self.watch.trouble}")

    def configure(self, settings: AutopilotSettings) -> None:
        previous, self.settings = self.settings, settings
        if settings.controller != previous.controller:
            self._make_controller = CONTROLLERS.load(settings.controller)
            self._controller, self._last_failure = None, ""
        if settings.engaged != previous.engaged:
            self._stand_by("engaging on the next state")
            self._held_altitude = self._held_yaw = None
            self._last_failure = ""
        if settings.target_altitude != "hold":
            self._held_altitude = None
        if settings.target_heading_deg != "hold":
            self._held_yaw = None

    def poll(self, now: float) -> None:
        """Call this now and then, so that silence is noticed."""
        if self.watch.is_fresh(now) or not self.settings.engaged:
            return
        self._stand_by(self.watch.trouble)
        if self.watch.accepted and self.watch.age(now) > self.settings.resume_within:
            self._disengage(self.watch.trouble)

    def step(self, state: PlaneState, now: float) -> Steering | None:
        """The answer to a state, or None to leave the plane to its pilot."""
        self.poll(now)
        dt = self.watch.admit(state.stamp_ns, state.fault(), now)
        if dt is None or not self.settings.engaged:
            return None
        if state.velocity.length() <= self.settings.min_speed:
            self._stand_by(f"the plane is slower than {self.settings.min_speed:g} m/s")
            return None
        if dt == 0:
            self._stand_by("")
        self._waiting_for = ""
        return self._steer(state, self._aim(state), dt)

    def _targets(self) -> tuple[float | None, float | None]:
        altitude, heading = self.settings.target_altitude, self.settings.target_heading_deg
        convention = self.settings.heading_convention
        return (
            self._held_altitude if altitude == "hold" else altitude,
            self._held_yaw if heading == "hold" else yaw_from_heading(heading, convention),
        )

    def _aim(self, state: PlaneState) -> Target:
        """The targets in force. One that is not set holds what the plane has now."""
        altitude, yaw = self._targets()
        if altitude is None:
            altitude = self._held_altitude = state.position.z
        if yaw is None:
            yaw = self._held_yaw = state.attitude.euler()[2]
        return Target(altitude, yaw)

    def _steer(self, state: PlaneState, target: Target, dt: float) -> Steering | None:
        is_new = self._controller is None
        try:
            self._controller = self._controller or self._make_controller()
            rates, internals = self._controller.step(
                state, target, self.settings, 0.0 if is_new else dt
            )
            rates = Vec3(*rates)
            if not is_finite(rates):
                raise ArithmeticError("its command is not finite")
        except Exception as error:
            return self._recover(error, state, target, dt)

        self._handover_left -= dt
        if is_new and self._rates is not None:
            self._handover_offset, self._handover_left = self._rates - rates, HANDOVER_S
        if self._handover_left > 0:
            rates += self._handover_offset * (self._handover_left / HANDOVER_S)
        self._rates = rates
        return Steering(rates, internals)

    def _recover(
        self, error: Exception, state: PlaneState, target: Target, dt: float
    ) -> Steering | None:
        failure = f"controller {self.settings.controller} failed: {error!r}"
        if self.settings.controller == FALLBACK:
            self._disengage(failure)
            return None
        self.configure(replace(self.settings, controller=FALLBACK))
        self._last_failure = failure
        self._rates = None  # a failing controller's last word is nothing to fade from
        return self._steer(state, target, dt)

    def _stand_by(self, reason: str) -> None:
        self._waiting_for = reason
        self._controller, self._rates, self._handover_left = None, None, 0.0

    def _disengage(self, reason: str) -> None:
        self.configure(replace(self.settings, engaged=False))
        self._last_failure = reason
