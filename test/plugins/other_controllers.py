"""Controllers as another package would add them, most of them faulty."""

import math

from samp_se_autopilot.docking.state import Guidance, Phase
from samp_se_autopilot.flight.state import Steering
from samp_se_autopilot.geometry import ZERO, Vec3


class PullUp:
    def step(self, state, target, settings, dt):
        return Steering(Vec3(0, -0.2, 0))


class Raises:
    def step(self, *_):
        raise RuntimeError("broken on purpose")


class NanRates:
    def step(self, *_):
        return Steering(Vec3(math.nan, 0, 0))


class NanThrottle:
    def step(self, *_):
        return Guidance(Phase.WAYPOINT, Vec3(math.nan, 0, 0), ZERO, ZERO)


class Dawdles:
    def step(self, *_):
        return Guidance(Phase.WAYPOINT, ZERO, ZERO, ZERO)
