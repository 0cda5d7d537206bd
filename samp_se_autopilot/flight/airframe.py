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
from samp_se_autopilot.geometry import ZERO, Triple, Vec3, as_vec3, clamp

TAIL_ARM = 9.0  # m; a middling one, since the fitted pull makes up for the difference
SIDE_DRAG = 0.12  # 1/s
THRUST_SMOOTHING_S = 0.15
TELLING_RATE = 0.01  # rad/s
TELLING_SPEED = 0.2  # m/s of change
THRIFTY_ATTACKS = radians(1), radians(6)  # between which any plane has its least drag


class Forecast(NamedTuple):
    """The plane when the next command reaches it."""

    velocity: Triple
    up: Triple
    rotation: Triple  # since the state, as a rotation vector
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
        self._commanded: Triple = ZERO

    def forces(self, forward: float, left: float, above: float) -> tuple[float, float]:
        """The side force and the lift at that velocity, m/s²."""
        side, lift = self._side, self.lift
        return (
            side.first - (side.second * abs(left) + SIDE_DRAG) * left,
            (lift.first * forward - lift.second * above) * forward,
        )

    def speed_at(self, attack: float) -> float:
        """The speed at which that angle of attack carries the plane's weight."""
        lift = self.lift.first + self.lift.second * attack
        return sqrt(GRAVITY / (lift if lift > 0.005 else 0.005))

    def thriftiest_speed(self) -> float:
        """The speed of least drag. Below it a plane that is short of thrust only gets slower."""
        lift, (flattest, steepest) = self.lift, THRIFTY_ATTACKS
        attack = (sqrt(lift.second * self._drag.second) - lift.first) / lift.second
        return self.speed_at(clamp(attack, flattest, steepest))

    def learn_forces(self, velocity: Triple, force: Triple, dt: float) -> None:
        """`force` is the acceleration, without gravity's."""
        forward, left, above = velocity
        self.thrust += (force[0] - self.thrust) * dt / (dt + THRUST_SMOOTHING_S)
        if abs(forward - self._drag_learnt_at) > TELLING_SPEED:
            self._drag_learnt_at = forward
            self._drag.learn(1.0, -forward * forward, force[0])
        self._side.learn(1.0, -left * abs(left), force[1] + SIDE_DRAG * left)
        self.lift.learn(forward * forward, -forward * above, force[2])

    def learn_rates(self, velocity: Triple, commanded: Triple, achieved: Triple) -> None:
        (p0, q0, r0), (p, q, r) = self._commanded, commanded
        self._commanded = commanded
        if hypot(p, q, r) > TELLING_RATE:
            roll_pull, pitch_pull, yaw_pull = _pulls(commanded, velocity)
            # While a command changes, a slight error in its timing looks like one of size.
            self._roll.learn(p, roll_pull, p - achieved[0], p - p0)
            self._pitch.learn(q, pitch_pull, q - achieved[1], q - q0)
            self._yaw.learn(r, yaw_pull, r - achieved[2], r - r0)

    def command_for(self, rates: Triple, velocity: Triple) -> Vec3:
        """What to command, for the plane to turn at these rates."""
        (p, q, r), (roll_pull, pitch_pull, yaw_pull) = rates, _pulls(rates, velocity)
        roll, pitch, yaw = self._roll, self._pitch, self._yaw
        p = (p + roll.second * roll_pull) / (1.0 - roll.first)
        q = (q + pitch.second * pitch_pull) / (1.0 - pitch.first)
        return as_vec3((p, q, (r + yaw.second * yaw_pull) / (1.0 - yaw.first)))

    def forecast(self, velocity: Triple, up: Triple, commands: Iterable[Stretch]) -> Forecast:
        (u, v, w), (up_x, up_y, up_z) = velocity, up
        roll_kept, roll_pull = 1.0 - self._roll.first, self._roll.second
        pitch_kept, pitch_pull = 1.0 - self._pitch.first, self._pitch.second
        yaw_kept, yaw_pull = 1.0 - self._yaw.first, self._yaw.second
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
            lag, grip = attack * abs(u) * dt, skid * abs(v)
            sideways = push - (grip + SIDE_DRAG) * v - GRAVITY * up_y
            v += (w * p - u * r + sideways * dt) / (1.0 + grip * dt)
            w += (u * q - v * p + (form * u * u - GRAVITY * up_z) * dt - lag * w) / (
                1.0 + lag / 2.0
            )
            u += v * r - w * q + (thrust - GRAVITY * up_x) * dt
            before, climb = climb, u * up_x + v * up_y + w * up_z
            climbed += (before + climb) * dt / 2.0

        if not hypot(rolled, pitched, yawed) + hypot(up_x, up_y, up_z) + abs(climbed) / 200.0 < 6:
            return Forecast(velocity, up, ZERO, 0.0, 0.0)  # it is tumbling, beyond this model
        return Forecast((u, v, w), (up_x, up_y, up_z), (rolled, pitched, yawed), climbed, turned)


def _pulls(rates: Triple, velocity: Triple) -> Triple:
    """What resists each rate grows as these do: roll damping, and the air past the tail."""
    roll, pitch, yaw = rates
    tail_up, tail_right = TAIL_ARM * pitch + velocity[2], TAIL_ARM * yaw - velocity[1]
    return roll * roll * roll, tail_up * abs(tail_up), tail_right * abs(tail_right)
