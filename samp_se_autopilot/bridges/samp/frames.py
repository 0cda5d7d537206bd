"""Between the game's conventions and ours.

The game's world is already east-north-up. Its body is x right, y forward, z up, and its
unit of time is a step of 1/50 s.
"""

from __future__ import annotations

import functools
import math

from samp_se_autopilot.flight.state import Controls
from samp_se_autopilot.geometry import Quat, Vec3, clamp

STEPS_PER_SECOND = 50

AIRCRAFT = {
    460: "skimmer",
    476: "rustler",
    511: "beagle",
    512: "cropduster",
    513: "stuntplane",
    519: "shamal",
    520: "hydra",
    553: "nevada",
    577: "at-400",
    592: "andromada",
    593: "dodo",
}

_ACCELERATE, _BRAKE, _RUDDER_RIGHT, _RUDDER_LEFT = 8, 32, 64, 256
_FULL_STICK = 128
_OUR_BODY_IN_THEIRS = Quat(0.0, 0.0, math.sqrt(0.5), math.sqrt(0.5))


def attitude_from_game(w: float, x: float, y: float, z: float) -> Quat:
    """GetVehicleRotationQuat gives the conjugate of the body's attitude."""
    return (Quat(-x, -y, -z, w) * _OUR_BODY_IN_THEIRS).normalized()


def attitude_to_game(attitude: Quat) -> tuple[float, float, float, float]:
    x, y, z, w = attitude * _OUR_BODY_IN_THEIRS.inverse()
    return w, -x, -y, -z


def velocity_from_game(velocity: Vec3) -> Vec3:
    return velocity * STEPS_PER_SECOND


def velocity_to_game(velocity: Vec3) -> Vec3:
    return velocity / STEPS_PER_SECOND


def rates_to_game(rates: Vec3) -> Vec3:
    """From our body frame to the game's."""
    return Vec3(-rates.y, rates.x, rates.z) / STEPS_PER_SECOND


def rates_from_game(rates: Vec3) -> Vec3:
    return Vec3(rates.y, -rates.x, rates.z) * STEPS_PER_SECOND


@functools.lru_cache(maxsize=256)  # most pilots hold the same keys, most of the time
def controls_from_game(keys: int, up_down: int, left_right: int, gear_up: bool) -> Controls:
    def axis(positive: int, negative: int) -> float:
        return float(bool(keys & positive) - bool(keys & negative))

    return Controls(
        throttle=axis(_ACCELERATE, _BRAKE),
        gear_up=gear_up,
        elevator=clamp(up_down / _FULL_STICK, -1.0, 1.0),  # "down" pulls the stick back
        aileron=clamp(left_right / _FULL_STICK, -1.0, 1.0),
        rudder=axis(_RUDDER_RIGHT, _RUDDER_LEFT),
    )


def signed(cell: int) -> int:
    """As Pawn reads the low 32 bits."""
    return (cell + 2**31) % 2**32 - 2**31


def elapsed_ms(later: int, earlier: int) -> int:
    """Between two readings of the server's 32-bit counter, which wraps."""
    return signed(later - earlier)
