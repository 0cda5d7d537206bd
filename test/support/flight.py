"""The autopilot flying the simulator in closed loop, with a hand on the link between them."""

from dataclasses import replace

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.supervisor import FlightSupervisor
from samp_se_autopilot.settings import updated
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_world import FlightWorld
from support.links import unchanged


class Flight:
    def __init__(self, case=FlightCase(), **parameters):
        self.world = FlightWorld(case)
        self.plane = self.world.plane
        self.autopilot = FlightSupervisor(updated(AutopilotSettings(engaged=True), parameters))

    def set(self, **parameters):
        settings = updated(self.autopilot.settings, parameters)
        self.autopilot.check(settings, self.world.time)
        self.autopilot.configure(settings)

    def hold(self, **controls):
        self.world.controls = replace(self.world.controls, **controls)

    def fly(self, seconds, link=unchanged):
        """Returns the commands that were sent."""
        world, commands = self.world, []
        for _ in range(round(seconds * world.setup.fps)):
            for state in filter(None, map(link, world.arrivals())):
                if steering := self.autopilot.step(state, world.time):
                    commands.append(steering.rates)
                    world.command(steering.rates, world.now_ns)
            self.autopilot.poll(world.time)
            world.advance()
        return commands
