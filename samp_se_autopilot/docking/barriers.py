"""What each solid asks of a ship, for it to stay able to stop short.

Between the ship and each solid there is a plane. If the ship closes on that plane no faster
than it can brake, it never crosses it. The plane is chosen afresh each tick, as the one that
asks least. One that lies almost along the ship's path asks only for a sidestep.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from samp_se_autopilot.docking.approach import RESPONSE_S, Approach
from samp_se_autopilot.docking.contact import HARMLESS_MPS
from samp_se_autopilot.docking.course import Aim
from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.state import Box, Motion, Phase
from samp_se_autopilot.docking.surroundings import BEHIND_M, MARGIN_M, Kind, Solid, terrain_margin
from samp_se_autopilot.geometry import Vec3

SWEEP_STEP = math.radians(40)  # a turn is checked at attitudes this far apart
TERRAIN_S = 0.5  # metres above the ground, for each m/s over it
SHARED_BRAKING = 0.5  # for one obstacle, since the ship may have to brake for two at once
SIDESTEPS = (0.03, 0.1, 0.3, 0.7)  # radians between a plane and the ship's path


class Barrier(NamedTuple):
    normal: Vec3  # from the solid towards the ship
    least_speed: float  # along the normal, relative to the dock; below zero is closing
    braking: float  # the acceleration along the normal that just stops the ship in time
    seconds: float  # that this takes
    leeway: float  # the angle, in radians, that the ship has room to turn by
    cramped: bool  # turning would strike the solid


class Sweep(NamedTuple):
    """A part of the ship, through the turn that it would like to make."""

    bodies: list[Cuboid]  # as it is now, and at each step of the turn
    bulge: float  # how far it swings out between them

    @staticmethod
    def of(solid: Solid, motion: Motion, turn: Vec3) -> Sweep:
        position, _, attitude, _ = motion
        steps = math.ceil(turn.length() / SWEEP_STEP - 0.02)
        turned = [attitude.turned(turn * ((step + 1) / steps)) for step in range(steps)]
        bodies = [Cuboid.carried(solid.part, position, each) for each in (attitude, *turned)]
        return Sweep(bodies, solid.arm * (turn.length() / steps) ** 2 / 8 if steps else 0.0)


def survey(approach: Approach, aim: Aim, turn: Vec3) -> tuple[list[Barrier], Barrier | None]:
    """The barriers to obey, and the one that needs the hardest braking."""
    binding, threats = [], []
    sweeps: dict[Box, Sweep] = {}
    for solid in approach.solids:
        trusted = solid in aim.trusted
        # On the way down nothing bars the dock's own face, but it is still not to be hit.
        if trusted and not (solid.kind == Kind.COLUMN and aim.phase == Phase.LANDING):
            continue
        if solid.kind == Kind.OBSTACLE and _is_passed_by(solid, aim.velocity, approach):
            continue
        margin = _margin(solid, approach, aim)
        if _is_far(solid, margin, aim.velocity, approach):
            continue
        if solid.part not in sweeps:
            sweeps[solid.part] = Sweep.of(solid, approach.state.motion, turn)
        threats.append(_barrier(solid, margin, aim.velocity, sweeps[solid.part], approach))
        if not trusted:
            binding.append(threats[-1])
    return binding, max(threats, key=lambda each: each.braking, default=None)


def _margin(solid: Solid, approach: Approach, aim: Aim) -> float:
    if solid.kind == Kind.GROUND:  # it may rise ahead
        speed = approach.state.motion.velocity.across(solid.shape.axes[0]).length()
        distance = (approach.state.motion.position - approach.docked).length()
        return MARGIN_M + min(TERRAIN_S * speed, terrain_margin(distance))
    # A neighbour may stand nearer to the dock than the usual margin.
    if solid.kind != Kind.OBSTACLE or not aim.trusted:
        return MARGIN_M
    gap = solid.gap(approach.docked, approach.attitude)
    return min(gap / 2, MARGIN_M) if gap > 0 else MARGIN_M


def _is_passed_by(solid: Solid, velocity: Vec3, approach: Approach) -> bool:
    """Whether neither the ship's velocity nor this one closes much on the ball round a solid."""
    position, shape = approach.state.motion.position, solid.shape
    inward = (shape.centre - position).unit()
    closing = max(approach.velocity.dot(inward), velocity.dot(inward))
    closing = max(closing - approach.drift(solid).dot(inward), 0.0)
    return _stops_easily(closing, shape.beyond_ball(position) - solid.arm - MARGIN_M, approach)


def _is_far(solid: Solid, margin: float, velocity: Vec3, approach: Approach) -> bool:
    """Whether it would be no matter even if the ship were flying straight at it."""
    drift, position = approach.drift(solid), approach.state.motion.position
    speed = max(math.dist(approach.velocity, drift), math.dist(velocity, drift))
    return _stops_easily(speed, solid.shape.outside_by(position) - solid.arm - margin, approach)


def _stops_easily(speed: float, room: float, approach: Approach) -> bool:
    """On half of its weakest thrust."""
    room -= speed * RESPONSE_S
    return room > 0.0 and not approach.missing and speed * speed < room * approach.envelope.margin


def _barrier(
    solid: Solid, margin: float, velocity: Vec3, sweep: Sweep, approach: Approach
) -> Barrier:
    """What one solid asks of a ship that would like this velocity and turn."""
    position, drift, shape = approach.state.motion.position, approach.drift(solid), solid.shape
    actual, wanted = approach.velocity - drift, velocity - drift
    (bodies, bulge), body = sweep, sweep.bodies[0]
    share = SHARED_BRAKING if solid.kind == Kind.OBSTACLE else 1.0

    def judged(normal: Vec3) -> tuple[bool, bool, float, Barrier]:
        """Whether the plane lies between the two, whether it can be kept, and by how much."""
        face = shape.centre.dot(normal) + shape.reach(normal)
        rooms = [each.centre.dot(normal) - each.reach(normal) - face for each in bodies]
        swept, closing = min(rooms) - bulge, -actual.dot(normal)
        allowed = approach.speed_for((swept - margin - closing * RESPONSE_S) * share, normal)
        allowed = max(allowed, -0.9 * HARMLESS_MPS) if rooms[0] < 0 else allowed
        left = rooms[0] - closing * approach.lag(normal) if approach.missing else rooms[0]
        seconds = 2 * max(left, 0.01) / closing if closing > HARMLESS_MPS else math.inf
        cramped = swept < min(margin / 2, rooms[0] - 0.1)
        least, leeway = drift.dot(normal) - allowed, rooms[0] / (2 * solid.arm + 1)
        found = Barrier(normal, least, closing / seconds, seconds, leeway, cramped)
        is_kept = found.braking <= approach.greatest(normal) if found.braking else True
        return rooms[0] > 0, is_kept, allowed - max(closing, -wanted.dot(normal)), found

    tried = []
    for normal in _plain_normals(solid, body, position):
        tried.append(judged(normal))
        is_between, _, slack, found = tried[-1]
        if is_between and slack >= 0 and not found.cramped:
            return found
    if not all(max(tried)[:2]):
        tried += [each for each in map(judged, _other_normals(solid, body, actual)) if each[0]]
    return max(tried)[3]


def _plain_normals(solid: Solid, body: Cuboid, position: Vec3) -> Iterator[Vec3]:
    """The likeliest first."""
    shape, (up, outward, _) = solid.shape, solid.shape.axes
    if solid.kind == Kind.GROUND:
        yield up
    elif solid.kind == Kind.COLUMN:
        if (body.centre - shape.centre).dot(up) > shape.half.x - BEHIND_M:
            yield up
        if shape.outside_by(body.centre) > -BEHIND_M:  # or the way out would be through the dock
            yield shape.outward(body.centre)
        yield outward
    else:
        grown = shape.grown(body.moved(-position))
        yield grown.outward(position)
        yield from grown.faces_towards(position)


def _other_normals(solid: Solid, body: Cuboid, velocity: Vec3) -> Iterator[Vec3]:
    if solid.kind == Kind.GROUND:
        return
    if solid.kind != Kind.COLUMN:
        yield from body.faces_towards(body.centre * 2 - solid.shape.centre)
    ahead = velocity.unit()
    if velocity.length() > HARMLESS_MPS:
        for axis in solid.shape.axes:
            for aside in (axis.across(ahead).unit(), -axis.across(ahead).unit()):
                yield from ((aside - ahead * angle).unit() for angle in SIDESTEPS)
