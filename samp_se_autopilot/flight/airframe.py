"""A model of whichever plane is being flown, learnt in flight.

It has the form of the game's physics, and no aircraft's figures. Vectors are in the body frame,
and are spelt out as floats because this runs several times for every state.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import hypot, radians, sqrt
from typing import NamedTuple

from samp_se_autopilot.flight.delay import Stretch
from samp_se_autopilot.flight.fit import LinearFit, Prior
from samp_se_autopilot.flight.state import GRAVITY
from samp_se_autopilot.geometry import ZERO, Vec3, clamp

TAIL_ARM = 9.0  # m; a middling one, since the fitted pull makes up for the difference
SIDE_DRAG = 0.12  # 1/s
THRUST_SMOOTHING_S = 0.15
TELLING_RATE = 0.01  # rad/s
TELLING_SPEED = 0.2  # m/s of change
THRIFTY_ATTACKS = radians(1), radians(6)  # between which any plane has its least drag


class Forecast(NamedTuple):
    """The plane when the next command reaches it."""

    velocity: Vec3
    up: Vec3
    rotation: Vec3  # since the state, as a rotation vector
    climbed: float  # m, likewise
    turned: float  # rad to the left, likewise


def _rate_fit(most_pull: float) -> LinearFit:
    """The share of a commanded rate that is lost, and the pull against it."""
    share = Prior(0.02, spread=0.03, low=0.0, high=0.3, drift=2e-4)
    pull = Prior(0.0, spread=most_pull / 4, low=0.0, high=most_pull, drift=most_pull / 2000)
    return LinearFit(share, pull, least_noise=0.004)


class Airframe:
    """Until it knows better it expects too much of each command and too little of a skid.

    Both mistakes leave the plane short of a limit, and not beyond it.
    """

    def __init__(self) -> None:
        self.thrust = 0.0  # less drag, m/s²
        self.lift = LinearFit(  # at no angle of attack, and for each radian, over speed squared
            Prior(0.012, spread=0.02, low=-0.1, high=0.1, drift=1e-4, jumps=0.5),  # gear, gusts
            Prior(0.14, spread=0.05, low=0.08, high=0.26, drift=2e-5),
            least_noise=0.05,
        )
        self._side = LinearFit(  # the wind's push, and the force against a skid
            Prior(0.0, spread=0.3, low=-20.0, high=20.0, drift=0.02),
            Prior(0.01, spread=0.08, low=0.0, high=0.15, drift=1e-4),
            least_noise=0.05,
        )
        self._drag = LinearFit(  # the engine's push, and drag over speed squared
            Prior(8.0, spread=10.0, low=-10.0, high=40.0, drift=0.005, jumps=1.0),
            Prior(0.005, spread=0.003, low=0.0008, high=0.015, drift=5e-5),
            least_noise=0.01,
        )
        self._drag_learnt_at = 0.0
        self._roll, self._pitch, self._yaw = _rate_fit(0.4), _rate_fit(0.004), _rate_fit(0.004)
        self._commanded = ZERO

    def forces(self, forward: float, left: float, above: float) -> tuple[float, float]:
        """The side force and the lift at that velocity, m/s²."""
        side, lift = self._side, self.lift
        return (
            side.first - (side.second * abs(left) + SIDE_DRAG) * left,
            (lift.first * forward - lift.second * above) * forward,
        )

    def speed_at(self, attack: float) -> float:
        """The speed at which that angle of attack carries the plane's weight."""
        return sqrt(GRAVITY / max(self.lift.first + self.lift.second * attack, 0.005))

    def thriftiest_speed(self) -> float:
        """The speed of least drag. Below it a plane that is short of thrust only gets slower."""
        speed = sqrt(GRAVITY / sqrt(self.lift.second * self._drag.second))
        return clamp(speed, self.speed_at(THRIFTY_ATTACKS[1]), self.speed_at(THRIFTY_ATTACKS[0]))

    def learn_forces(self, velocity: Vec3, force: Vec3, dt: float) -> None:
        """`force` is the acceleration, without gravity's."""
        forward, left, above = velocity
        self.thrust += (force[0] - self.thrust) * dt / (dt + THRUST_SMOOTHING_S)
        if abs(forward - self._drag_learnt_at) > TELLING_SPEED:
            self._drag_learnt_at = forward
            self._drag.learn(1.0, -forward * forward, force[0])
        self._side.learn(1.0, -left * abs(left), force[1] + SIDE_DRAG * left)
        self.lift.learn(forward * forward, -forward * above, force[2])

    def learn_rates(self, velocity: Vec3, commanded: Vec3, achieved: Vec3) -> None:
        before, self._commanded = self._commanded, commanded
        if commanded.length() > TELLING_RATE:
            fits, pulls = (self._roll, self._pitch, self._yaw), _pulls(commanded, velocity)
            for axis, fit in enumerate(fits):
                asked = commanded[axis]
                # While a command changes, a slight error in its timing looks like one of size.
                fit.learn(asked, pulls[axis], asked - achieved[axis], asked - before[axis])

    def command_for(self, rates: Vec3, velocity: Vec3) -> Vec3:
        """What to command, for the plane to turn at these rates."""
        roll_pull, pitch_pull, yaw_pull = _pulls(rates, velocity)
        roll, pitch, yaw = self._roll, self._pitch, self._yaw
        return Vec3(
            (rates[0] + roll.second * roll_pull) / (1 - roll.first),
            (rates[1] + pitch.second * pitch_pull) / (1 - pitch.first),
            (rates[2] + yaw.second * yaw_pull) / (1 - yaw.first),
        )

    def forecast(self, velocity: Vec3, up: Vec3, commands: Iterable[Stretch]) -> Forecast:
        (u, v, w), (up_x, up_y, up_z) = velocity, up
        roll_kept, roll_pull = 1 - self._roll.first, self._roll.second
        pitch_kept, pitch_pull = 1 - self._pitch.first, self._pitch.second
        yaw_kept, yaw_pull = 1 - self._yaw.first, self._yaw.second
        push, skid, thrust = self._side.first, self._side.second, self.thrust
        form, attack = self.lift.first, self.lift.second
        rolled = pitched = yawed = climbed = turned = 0.0
        climb = u * up_x + v * up_y + w * up_z

        for dt, (p, q, r) in commands:
            tail_up, tail_right = TAIL_ARM * q + w, TAIL_ARM * r - v
            p = (roll_kept - roll_pull * p * p) * p * dt
            q = (pitch_kept * q - pitch_pull * tail_up * abs(tail_up)) * dt
            r = (yaw_kept * r - yaw_pull * tail_right * abs(tail_right)) * dt
            rolled, pitched, yawed = rolled + p, pitched + q, yawed + r
            turned += (q * up_y + r * up_z) / (1.0001 - up_x * up_x)

            # Each line uses the last one's result, which keeps a rotation from growing.
            up_y += up_z * p - up_x * r
            up_x += up_y * r - up_z * q
            up_z += up_x * q - up_y * p
            lag = attack * abs(u) * dt
            v += (
                w * p - u * r + (push - (skid * abs(v) + SIDE_DRAG) * v - GRAVITY * up_y) * dt
            ) / (1 + skid * abs(v) * dt)
            w += (u * q - v * p + (form * u * u - GRAVITY * up_z) * dt - lag * w) / (1 + lag / 2)
            u += v * r - w * q + (thrust - GRAVITY * up_x) * dt
            before, climb = climb, u * up_x + v * up_y + w * up_z
            climbed += (before + climb) * dt / 2

        if not hypot(rolled, pitched, yawed) + hypot(up_x, up_y, up_z) + abs(climbed) / 200 < 6:
            return Forecast(velocity, up, ZERO, 0.0, 0.0)  # it is tumbling, beyond this model
        rotation = Vec3(rolled, pitched, yawed)
        return Forecast(Vec3(u, v, w), Vec3(up_x, up_y, up_z), rotation, climbed, turned)


def _pulls(rates: Vec3, velocity: Vec3) -> tuple[float, float, float]:
    """What resists each rate grows as these do: roll damping, and the air past the tail."""
    roll, pitch, yaw = rates
    tail_up, tail_right = TAIL_ARM * pitch + velocity[2], TAIL_ARM * yaw - velocity[1]
    return roll * roll * roll, tail_up * abs(tail_up), tail_right * abs(tail_right)
