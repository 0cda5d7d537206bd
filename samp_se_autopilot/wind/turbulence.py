"""All the wind at one plane: steady, gusting and turbulent."""

from __future__ import annotations

import math
import random
from typing import NamedTuple

from samp_se_autopilot.geometry import X_AXIS, ZERO, Quat, Vec3
from samp_se_autopilot.wind.dryden import Dryden
from samp_se_autopilot.wind.gusts import Gusts
from samp_se_autopilot.wind.nudges import Nudges
from samp_se_autopilot.wind.settings import TurbulenceSettings

SLOWEST = 20.0  # m/s; a gust turns a slower plane no faster than one at this speed


class Wind(NamedTuple):
    velocity: Vec3 = ZERO  # of the air, in the world frame
    rates: Vec3 = ZERO  # world frame; added to whatever rate is commanded


CALM = Wind()


class Turbulence:
    def __init__(self, generator: random.Random) -> None:
        # A stream each, so that switching one on leaves the others as they would have been.
        nudges, dryden, gusts = (random.Random(generator.getrandbits(64)) for _ in range(3))
        self._nudges, self._dryden, self._gusts = Nudges(nudges), Dryden(dryden), Gusts(gusts)

    def step(self, settings: TurbulenceSettings, height: float, velocity: Vec3, dt: float) -> Wind:
        """The wind at a plane of that height and velocity over the ground."""
        air, rates = steady_wind(settings), ZERO
        through_air = velocity - air
        airspeed = through_air.length()
        if isinstance(settings.strength, str):
            path = Quat.from_rotation_vector((0.0, 0.0, math.atan2(through_air.y, through_air.x)))
            eddy, spin = self._dryden.advance(
                settings.strength, height, settings.wingspan, airspeed * dt
            )
            if airspeed:  # it is flying through the eddies that makes them turbulence
                air, rates = air + path.rotate(eddy), path.rotate(spin)
        elif settings.strength:
            push, rates = self._nudges.advance(settings.strength, dt)
            air += push
        if settings.gust_speed:
            gust, growth = self._gusts.advance(settings, dt)
            nose = through_air / airspeed if airspeed else X_AXIS
            air, rates = air + gust, rates + nose.cross(growth) / max(airspeed, SLOWEST)
        return Wind(air, rates)


def steady_wind(settings: TurbulenceSettings) -> Vec3:
    if settings.gusts_only or not settings.wind_speed:
        return ZERO
    source = math.radians(settings.wind_from_deg)
    return Vec3(math.sin(source), math.cos(source), 0.0) * -settings.wind_speed
