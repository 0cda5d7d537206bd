"""One tick of Space Engineers' ship physics: what simulators run and guidance predicts with."""

from __future__ import annotations

import math

from samp_se_autopilot.docking.state import Motion, Physics, Ship, ShipState
from samp_se_autopilot.geometry import Triple, Vec3, as_vec3

MAX_RAMP_TICKS = 120

UNRAMPED_RATE_STEP = 0.14
"""The largest change of rate, in rad/s, that the gyros will try to make in a single tick."""


def gyro_ramp(wanted: Vec3, present: Vec3) -> int:
    """Over how many ticks the gyros spread a change: the more is asked, the less is given."""
    share = math.dist(wanted, present) / (math.pi / 2)
    return 1 + int((MAX_RAMP_TICKS - 1) * share * share) if share < 1.0 else MAX_RAMP_TICKS


def thrust(ship: Ship, throttle: Vec3) -> Vec3:
    """The body-frame force of a signed throttle."""
    x, y, z = throttle
    positive, negative = ship.thrust_positive, ship.thrust_negative
    x *= positive.x if x > 0.0 else negative.x
    y *= positive.y if y > 0.0 else negative.y
    z *= positive.z if z > 0.0 else negative.z
    return as_vec3((x, y, z))


def throttle_for(ship: Ship, force: Triple) -> Vec3:
    """The signed throttle that comes nearest to a body-frame force."""
    (x, y, z), positive, negative = force, ship.thrust_positive, ship.thrust_negative
    x, y = _share(x, positive.x, negative.x), _share(y, positive.y, negative.y)
    return as_vec3((x, y, _share(z, positive.z, negative.z)))


def _share(wanted: float, positive: float, negative: float) -> float:
    most = positive if wanted > 0.0 else negative
    if not most:
        return 0.0
    return 1.0 if wanted > most else -1.0 if wanted < -most else wanted / most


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
    """Vectors are spelt out as floats: each tick is run for the world, a plan and a prediction."""
    position, (x, y, z), attitude, (p, q, r) = motion
    mass, inertia, _, _, most_torque, max_rate = ship
    dt, speed_cap, damping = physics

    dp, dq, dr = rate_command.x - p, rate_command.y - q, rate_command.z - r
    torque = math.hypot(dp * inertia.x, dq * inertia.y, dr * inertia.z) / dt
    share = most_torque / torque if torque > most_torque * ramp_ticks else 1.0 / ramp_ticks
    p, q, r = p + dp * share, q + dq * share, r + dr * share
    rate = math.hypot(p, q, r)
    kept = (1.0 - damping * dt) * (max_rate / rate if rate > max_rate else 1.0)
    p, q, r = p * kept, q * kept, r * kept

    fx, fy, fz = attitude.rotate(force)
    ax, ay, az = fx / mass + gravity.x, fy / mass + gravity.y, fz / mass + gravity.z
    velocity = as_vec3((x + ax * dt, y + ay * dt, z + az * dt)).limited(speed_cap)
    attitude = attitude.turned((p * dt, q * dt, r * dt))
    return Motion(position.plus(velocity, dt), velocity, attitude, as_vec3((p, q, r)))


def respond(motion: Motion, ship: Ship, state: ShipState, throttle: Vec3, rates: Vec3) -> Motion:
    """One tick of a command, in the world that `state` describes."""
    ramp = gyro_ramp(rates, motion.rates)
    return advance(motion, ship, state.gravity, state.physics, thrust(ship, throttle), rates, ramp)
