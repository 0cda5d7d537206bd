"""The autopilot flying the simulator in closed loop, with a hand on the link between them."""

import math
from typing import NamedTuple

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import heading_from_yaw
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.settings import updated
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_run import HeadlessFlight
from support.links import unchanged


class Moment(NamedTuple):
    """The plane as it really is. Angles are degrees, by compass and nose up."""

    time: float
    position: Vec3
    velocity: Vec3
    bank: float
    pitch: float
    heading: float

    @property
    def track(self):
        return math.degrees(math.atan2(self.velocity.x, self.velocity.y)) % 360


def turn(heading, other):
    return math.remainder(heading - other, 360)


class Flight(HeadlessFlight):
    def __init__(self, case=FlightCase(), **parameters):
        super().__init__(case, updated(AutopilotSettings(engaged=True), parameters))
        self.plane = self.world.plane
        self.commands = []  # all that were ever sent

    @property
    def status(self):
        return self.autopilot.status

    @property
    def now(self):
        plane = self.plane
        roll, nose_down, yaw = plane.attitude.euler()
        angles = math.degrees(roll), -math.degrees(nose_down), heading_from_yaw(yaw)
        return Moment(self.world.time, plane.position, plane.velocity, *angles)

    def set(self, **parameters):
        self.change("autopilot", parameters)

    def hold(self, **controls):
        self.change("plane_sim", controls)

    def blow(self, **parameters):
        self.change("turbulence", parameters)

    def fly(self, seconds, link=unchanged):
        """Returns the commands that were sent."""
        world, before = self.world, len(self.commands)
        for _ in range(round(seconds * world.setup.fps)):
            answers = map(self.answer, filter(None, map(link, world.arrivals())))
            self.commands += [steering.rates for steering in answers if steering]
            self.poll()
            world.advance()
        return self.commands[before:]

    def watch(self, seconds, until=lambda: False):
        """Fly, and return ten moments a second."""
        end, moments = self.world.time + seconds, []
        while self.world.time < end - 1e-9 and not until():
            self.fly(0.1)
            moments.append(self.now)
        return moments
