"""The last word on every velocity and throttle: none may take the ship into anything solid."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from samp_se_autopilot.docking.approach import RESPONSE_S, Approach
from samp_se_autopilot.docking.barriers import Barrier
from samp_se_autopilot.docking.contact import HARMLESS_MPS
from samp_se_autopilot.docking.course import Aim
from samp_se_autopilot.docking.envelope import Envelope
from samp_se_autopilot.docking.surroundings import MARGIN_M, Kind
from samp_se_autopilot.geometry import ZERO, Vec3, clamp


def obey(barriers: Sequence[Barrier], velocity: Vec3) -> Vec3:
    """The velocity, changed as little as the barriers allow."""
    for _ in range(2):
        for each in barriers:
            velocity += each.normal * max(0.0, each.least_speed - velocity.dot(each.normal))
    return velocity


def tempered(
    barriers: Sequence[Barrier], wanted: Vec3, achieved: Vec3, approach: Approach
) -> Vec3 | None:
    """Another acceleration, if thrusters that are flat out have bent this one into a barrier.

    It is what the barriers need, and as much of the rest as the thrusters can give unbent.
    """
    needs = [
        (each.least_speed - approach.velocity.dot(each.normal)) / RESPONSE_S for each in barriers
    ]
    away, used, is_bent = ZERO, 0.0, False
    for each, need in zip(barriers, needs, strict=True):
        most = approach.greatest(each.normal)
        is_bent |= achieved.dot(each.normal) < min(need, most) - 0.1
        away += each.normal * clamp(need, 0.0, most)
        used += clamp(need / most, 0.0, 1.0)
    if not is_bent:
        return None
    rest = wanted - away
    return away + rest.limited(approach.greatest(rest.unit()) * max(1 - used, 0.0))


def must_brake(approach: Approach, aim: Aim, envelope: Envelope, throttle: Vec3) -> Vec3 | None:
    """The braking to do instead, if this throttle would leave no straight line to stop on.

    Among several solids, each plane might be kept and yet not all at once. A straight stop
    serves for all, and the ship never gives one up that it has.
    """
    position, _, attitude, _ = approach.state.motion
    if not any(solid.kind == Kind.OBSTACLE for solid in approach.solids):
        return None
    acceleration = envelope.acceleration(throttle)

    def stop(velocity: Vec3, share: float, delay: float) -> Vec3:
        braking = share * approach.greatest(-velocity.unit())
        return position + velocity * (delay + velocity.length() / (2 * braking))

    @functools.cache  # most solids have the same drift
    def stop_after_throttle(now: Vec3) -> Vec3:
        return stop(now.plus(acceleration, RESPONSE_S), approach.pace.braking_share, RESPONSE_S)

    for solid in approach.solids:
        now = approach.velocity - approach.drift(solid)
        if solid.kind == Kind.GROUND or solid in aim.trusted or now.length() < HARMLESS_MPS:
            continue
        then = stop_after_throttle(now)
        if not solid.shape.crossing(position, then, solid.arm + MARGIN_M):
            continue
        box = solid.for_centre(attitude)
        margin = clamp(box.outside_by(position) / 2, 0.0, MARGIN_M / 2)
        if box.crossing(position, then, margin) and not box.crossing(position, stop(now, 1, 0)):
            return now.unit() * -approach.greatest(-now.unit())
    return None
