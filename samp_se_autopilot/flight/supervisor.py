"""When a plane is flown, towards what, and by which controller."""

from __future__ import annotations

from dataclasses import replace

from samp_se_autopilot.flight.approach import Approach
from samp_se_autopilot.flight.controller import CONTROLLERS, FALLBACK, FlightController
from samp_se_autopilot.flight.guidance import Guidance, check_path
from samp_se_autopilot.flight.route import Route
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import PlaneState, Protection, Steering, Target
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.flight.takeover import Takeover
from samp_se_autopilot.freshness import StateWatch
from samp_se_autopilot.geometry import ZERO, Vec3, is_finite
from samp_se_autopilot.settings import InputError

HANDOVER_S = 1.0  # how long a new controller takes to fade in
HANDED_BACK = "decision height, you have the plane"


class FlightSupervisor:
    """Stands between a stream of states and a controller.

    It may change its own `settings`: it disengages when the state is lost or an approach ends,
    and swaps in the built-in controller for one that fails. `now` is a steady clock, in seconds.
    """

    def __init__(self, settings: AutopilotSettings) -> None:
        self.settings = settings
        self.watch = StateWatch()
        self.guidance, self.takeover = Guidance(settings), Takeover()
        self.target: Target | None = None  # the last one flown to, since engaging
        self.has_fallen_back = False  # at any time
        self._make_controller = CONTROLLERS.load(settings.controller)
        self._controller: FlightController | None = None
        self._waiting_for = self.watch.trouble
        self._last_failure = ""
        self._rates: Vec3 | None = None
        self._is_short_of_speed = False
        self._handover_rates = ZERO
        self._handover_left = 0.0

    @property
    def status(self) -> FlightStatus:
        settings, guidance = self.settings, self.guidance
        if not settings.engaged:
            mode, reason = Mode.DISENGAGED, self._last_failure
        elif self._waiting_for:
            mode, reason = Mode.WAITING, self._waiting_for
        else:
            mode, reason = Mode.FLYING, self._last_failure
        protection = self.takeover.protection or guidance.protection
        if self._is_short_of_speed:
            protection = Protection.LOW_SPEED
        return FlightStatus(
            mode,
            reason,
            settings.controller,
            guidance.altitude,
            guidance.yaw,
            settings.heading_convention,
            guidance.vertical_mode,
            guidance.lateral_mode,
            settings.vertical_speed if settings.vertical_mode == "vertical_speed" else 0.0,
            settings.path,
            guidance.path.index + 1 if isinstance(guidance.path, Route) else 0,
            protection,
            self.takeover.is_active,
        )

    def check(self, settings: AutopilotSettings, now: float) -> None:
        """Raise `InputError` if these settings cannot take effect now."""
        CONTROLLERS.load(settings.controller)
        if settings.engaged and not self.settings.engaged and not self.watch.is_fresh(now):
            raise InputError(f"cannot engage: {self.watch.trouble}")
        check_path(settings, self.guidance.plan(settings))

    def configure(self, settings: AutopilotSettings) -> None:
        self.guidance.configure(settings)
        previous, self.settings = self.settings, settings
        if settings.controller != previous.controller:
            self._make_controller = CONTROLLERS.load(settings.controller)
            self._controller, self._last_failure = None, ""
        if settings.engaged != previous.engaged:
            self._stand_by("engaging on the next state")
            self._last_failure, self.target = "", None
        if not settings.takeover:
            self.takeover.reset()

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
        slowest = self.settings.release_speed if self.target else self.settings.min_speed
        if state.velocity.length() <= slowest:
            self._stand_by(f"the plane is slower than {slowest:g} m/s")
            return None
        if dt == 0:
            self._stand_by("")
        self._waiting_for = ""
        self.target = self.guidance.aim(state, dt)
        if isinstance(self.guidance.path, Approach) and self.guidance.path.has_arrived:
            # Or engaging after the next take-off would turn straight back to this runway.
            self.configure(replace(self.settings, lateral_mode="heading"))
            self._disengage(HANDED_BACK)
            return None
        return self._steer(state, self.target, dt, now)

    def _steer(self, state: PlaneState, target: Target, dt: float, now: float) -> Steering | None:
        is_new = self._controller is None
        try:
            controller = self._controller = self._controller or self._make_controller()
            steering = controller.step(state, target, self.settings, 0.0 if is_new else dt)
            wanted = steering.rates if type(steering.rates) is Vec3 else Vec3(*steering.rates)
            if not is_finite(wanted):
                raise ArithmeticError("its command is not finite")
            rates = self._faded_in(wanted, is_new, dt)
            if self.settings.takeover:
                rates = self.takeover.blend(rates, state, self.settings, dt, now)
            if rates is not wanted and hasattr(controller, "overruled"):
                controller.overruled(rates)
            self._rates, self._is_short_of_speed = rates, steering.is_short_of_speed
        except Exception as error:
            return self._recover(error, state, target, dt, now)
        return steering if rates is steering.rates else steering._replace(rates=rates)

    def _faded_in(self, rates: Vec3, is_new: bool, dt: float) -> Vec3:
        self._handover_left -= dt
        if is_new and self._rates is not None:
            self._handover_rates, self._handover_left = self._rates, HANDOVER_S
        if self._handover_left <= 0:
            return rates
        # Steep at first, since a last command that lingers goes on turning the plane.
        return rates + (self._handover_rates - rates) * (self._handover_left / HANDOVER_S) ** 4

    def _recover(
        self, error: Exception, state: PlaneState, target: Target, dt: float, now: float
    ) -> Steering | None:
        failure = f"controller {self.settings.controller} failed: {error!r}"
        if self.settings.controller == FALLBACK:
            self._disengage(failure)
            return None
        self.configure(replace(self.settings, controller=FALLBACK))
        self._last_failure, self.has_fallen_back = failure, True
        self._rates = None  # a failing controller's last word is nothing to fade from
        return self._steer(state, target, dt, now)

    def _stand_by(self, reason: str) -> None:
        self._waiting_for = reason
        self._controller, self._rates, self._handover_left = None, None, 0.0
        self._is_short_of_speed = False
        self.takeover.reset()

    def _disengage(self, reason: str) -> None:
        self.configure(replace(self.settings, engaged=False))
        self._last_failure = reason
