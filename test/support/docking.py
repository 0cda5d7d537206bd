"""The planner flying the simulator in closed loop, with a hand on the link between them."""

from samp_se_autopilot.docking.goals import Destination
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.supervisor import DockingSupervisor
from samp_se_autopilot.settings import updated
from samp_se_autopilot.sim.docking_case import DockingCase
from samp_se_autopilot.sim.docking_run import FaultySolver
from samp_se_autopilot.sim.docking_score import DockingScorer
from samp_se_autopilot.sim.docking_world import DockingWorld
from samp_se_autopilot.sim.scenarios import load_case
from support.links import unchanged


def docking_case(scenario="landing_pad", case="", **changes):
    return load_case(DockingCase, scenario, case)._replace(**changes)


class Docking:
    def __init__(self, case, solver=None, **parameters):
        self.world = DockingWorld(case)
        self.commands, self.outcomes, self.phases, self.events = [], [], [], []
        self.scorer, self._solver = DockingScorer(self.world), FaultySolver(self.world)
        settings = updated(DockingSettings(), parameters)
        self.planner = DockingSupervisor(
            settings, self._send, self.events.append, solver or self._solver
        )
        self.planner.step(self.world.state(), 0.0)

    @property
    def motion(self):
        return self.world.body.motion

    def _send(self, command):
        self.commands.append(command)
        self.world.command(command)

    def set(self, **parameters):
        self.planner.configure(updated(self.planner.settings, parameters))

    def dock(self, dock=None):
        destination = Destination("home", self.world.case.connector.id, dock or self.world.dock)
        self.planner.dock(destination, self.outcomes.append, self.world.time)
        return self

    def undock(self):
        self.planner.undock(self.outcomes.append, self.world.time)
        return self

    def fly(self, seconds, link=unchanged):
        for _ in range(round(seconds * 60)):
            self.tick(link)

    def ticks(self, link=unchanged):
        """Yields the world after each tick, until the goal ends."""
        while self.planner.goal:
            assert self.world.time < 2000, "the goal never ends"
            self.tick(link)
            yield self.world

    def finish(self, link=unchanged):
        for _ in self.ticks(link):
            pass
        return self.outcomes[-1]

    def score(self):
        return self.scorer.score(self.finish())

    def tick(self, link=unchanged):
        self.world.advance()
        self.scorer.observe()
        self._solver.deliver()
        state = self.world.report()
        if state := state and link(state):
            self.planner.step(state, self.world.time)
        self.planner.poll(self.world.time)
        if self.phases[-1:] != [self.planner.progress.phase]:
            self.phases.append(self.planner.progress.phase)
