"""One tick of Space Engineers' ship physics: what simulators run and guidance predicts with."""

from __future__ import annotations

import math

from samp_se_autopilot.docking.state import Motion, Physics, Ship, ShipState
from samp_se_autopilot.geometry import Vec3, clamp

MAX_RAMP_TICKS = 120

UNRAMPED_RATE_STEP = 0.14
"""The largest change of rate, in rad/s, that the gyros will try to make in a single tick."""


def gyro_ramp(rate_error: Vec3) -> int:
    """Over how many ticks the gyros spread a change: the more is asked, the less is given."""
    squared = rate_error.dot(rate_error) / (math.pi / 2) ** 2
    return min(MAX_RAMP_TICKS, 1 + math.floor((MAX_RAMP_TICKS - 1) * squared))


def thrust(ship: Ship, throttle: Vec3) -> Vec3:
    """The body-frame force of a signed throttle."""
    x, y, z = throttle
    positive, negative = ship.thrust_positive, ship.thrust_negative
    return Vec3(
        x * (positive.x if x > 0 else negative.x),
        y * (positive.y if y > 0 else negative.y),
        z * (positive.z if z > 0 else negative.z),
    )


def throttle_for(ship: Ship, force: Vec3) -> Vec3:
    """The signed throttle that comes nearest to a body-frame force."""
    return Vec3(*map(_share, force, ship.thrust_positive, ship.thrust_negative))


def _share(wanted: float, positive: float, negative: float) -> float:
    most = positive if wanted > 0 else negative
    return clamp(wanted / most, -1.0, 1.0) if most else 0.0


def dampener_force(ship: Ship, motion: Motion, gravity: Vec3) -> Vec3:
    """What the game's inertial dampeners do on axes that nobody is overriding."""
    wanted = motion.attitude.unrotate(motion.velocity * 2 + gravity) * -ship.mass
    return thrust(ship, throttle_for(ship, wanted))


def advance(
    motion: Motion,
    ship: Ship,
    gravity: Vec3,
    physics: Physics,
    force: Vec3,
    rate_command: Vec3,
    ramp_ticks: int,
) -> Motion:
    position, velocity, attitude, rates = motion
    dt = physics.tick_period

    change = (rate_command - rates) / ramp_ticks
    torque = change.times(ship.inertia).length() / dt
    rates += change * (ship.gyro_torque / torque) if torque > ship.gyro_torque else change
    rates = rates.limited(ship.max_rate) * (1 - physics.angular_damping * dt)

    velocity += attitude.rotate(force) * (dt / ship.mass) + gravity * dt
    velocity = velocity.limited(physics.speed_cap)
    return Motion(position + velocity * dt, velocity, attitude.turned(rates * dt), rates)


def respond(motion: Motion, ship: Ship, state: ShipState, throttle: Vec3, rates: Vec3) -> Motion:
    """One tick of a command, in the world that `state` describes."""
    ramp = gyro_ramp(rates - motion.rates)
    return advance(motion, ship, state.gravity, state.physics, thrust(ship, throttle), rates, ramp)
