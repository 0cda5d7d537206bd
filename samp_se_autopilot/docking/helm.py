"""Running whichever controller is chosen, and checking what it answers."""

from __future__ import annotations

from samp_se_autopilot.docking.classic import ClassicDocking
from samp_se_autopilot.docking.controller import CONTROLLERS, DockingController
from samp_se_autopilot.docking.optimal.controller import OptimalDocking, Solver
from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Connector, Dock, Guidance, Phase, ShipState
from samp_se_autopilot.docking.status import SolverStanding
from samp_se_autopilot.geometry import Vec3, is_finite

# A plan brakes at the last moment, so on a link that drops again it would run into the dock.
PLANLESS_S = 5.0


class Helm:
    def __init__(self, controller: str, solver: Solver) -> None:
        self._solver = solver
        self.late_plans = 0
        self._planless_for = 0.0
        self.solver_standing = SolverStanding.ON_TIME
        self.choose(controller)

    @property
    def plan(self) -> Plan | None:
        """The one being flown."""
        return self._controller.plan if isinstance(self._controller, OptimalDocking) else None

    def choose(self, controller: str) -> None:
        self._make = CONTROLLERS.load(controller)
        self.start_afresh()

    def begin_goal(self) -> None:
        self.start_afresh()
        self.late_plans, self._planless_for = 0, 0.0

    def distrust_link(self) -> None:
        """For a while, `optimal` flies by its feedback law alone."""
        self._planless_for = PLANLESS_S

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
        if 0 < self._planless_for <= dt and self._make is OptimalDocking:
            self._controller = None
        self._planless_for -= dt
        if backing_out:
            self._controller, self._backing_out = None, self._backing_out or ClassicDocking()
            guidance = self._backing_out.back_out(state, connector, dock, settings, dt)
        else:
            if self._controller is None:
                self._controller, self._backing_out, dt = self._new_controller(), None, 0.0
            guidance = self._controller.step(state, connector, dock, settings, dt)
        self._note_solver()
        phase, throttle, rates, waypoint, passed = Guidance(*guidance)
        if not is_finite(throttle, rates, waypoint):
            raise ArithmeticError("its command is not finite")
        throttle, rates = Vec3(*throttle).clamped(-1, 1), Vec3(*rates).limited(state.ship.max_rate)
        return Guidance(Phase(phase), throttle, rates, Vec3(*waypoint), int(passed))

    def _new_controller(self) -> DockingController:
        if self._make is not OptimalDocking:
            return self._make()
        return ClassicDocking() if self._planless_for > 0 else OptimalDocking(self._solver)

    def _note_solver(self) -> None:
        before, self.solver_standing = self.solver_standing, SolverStanding.ON_TIME
        if isinstance(self._controller, OptimalDocking):
            self.solver_standing = self._controller.solver_standing
        self.late_plans += before != self.solver_standing == SolverStanding.OVERDUE
