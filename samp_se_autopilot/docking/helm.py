"""Running whichever controller is chosen, and checking what it answers."""

from __future__ import annotations

from samp_se_autopilot.docking.classic import ClassicDocking
from samp_se_autopilot.docking.controller import CONTROLLERS, DockingController
from samp_se_autopilot.docking.optimal.controller import OptimalDocking, Solver
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Connector, Dock, Guidance, Phase, ShipState
from samp_se_autopilot.geometry import Vec3, is_finite


class Helm:
    def __init__(self, controller: str, solver: Solver) -> None:
        self._solver = solver
        self.late_plans = 0
        self.choose(controller)

    @property
    def is_on_plan(self) -> bool:
        return isinstance(self._controller, OptimalDocking) and bool(self._controller.plan)

    def choose(self, controller: str) -> None:
        self._make = CONTROLLERS.load(controller)
        self.start_afresh()

    def start_afresh(self) -> None:
        self._controller: DockingController | None = None
        self._backing_out: ClassicDocking | None = None

    def steer(
        self,
        state: ShipState,
        connector: Connector,
        dock: Dock,
        settings: DockingSettings,
        dt: float,
        backing_out: bool,
    ) -> Guidance:
        """Raises whatever the controller does, and if its answer is not finite."""
        if backing_out:
            self._controller, self._backing_out = None, self._backing_out or ClassicDocking()
            guidance = self._backing_out.back_out(state, connector, dock, settings, dt)
        else:
            if self._controller is None:
                self._controller, self._backing_out, dt = self._new_controller(), None, 0.0
            guidance = self._controller.step(state, connector, dock, settings, dt)
        phase, throttle, rates, waypoint, passed = Guidance(*guidance)
        if not is_finite(throttle, rates, waypoint):
            raise ArithmeticError("its command is not finite")
        throttle, rates = Vec3(*throttle).clamped(-1, 1), Vec3(*rates).limited(state.ship.max_rate)
        return Guidance(Phase(phase), throttle, rates, Vec3(*waypoint), int(passed))

    def _new_controller(self) -> DockingController:
        if self._make is OptimalDocking:
            return OptimalDocking(self._solver, self._count_late_plan)
        return self._make()

    def _count_late_plan(self) -> None:
        self.late_plans += 1
