"""Seeded random ships and starts: cases that no controller has been tuned on."""

from __future__ import annotations

import math
import random

from samp_se_autopilot.docking.state import Box, Connector, Dock, Motion, Ship
from samp_se_autopilot.geometry import X_AXIS, Y_AXIS, Z_AXIS, ZERO, Quat, Vec3
from samp_se_autopilot.sim.docking_case import DockingCase, Model

FACES = (X_AXIS, -X_AXIS, Y_AXIS, -Y_AXIS, Z_AXIS, -Z_AXIS)


def random_case(seed: int) -> DockingCase:
    """A ship that can hover upright, docks upright, and starts with room to stop."""
    draw = _Draw(seed)
    weight = draw.choice((0.0, 0.0, 2.45, 9.81))
    ship, size = _random_ship(draw, weight)

    mount = draw.direction() if draw.random() < 0.15 else draw.choice(FACES)
    offset = Vec3(*[draw.uniform(-0.4, 0.4) * side for side in size]).across(mount)
    face = mount.times(size) / 2 + offset
    connector = Connector("connector", face, Quat.facing(mount, mount.perpendicular()))

    axis = -draw.attitude(0.0 if weight else math.pi).rotate(mount)
    carried = draw.direction() * draw.uniform(2, 30) if draw.random() < 0.2 else ZERO
    dock = Dock("dock", "home", ZERO, Quat.facing(axis, axis.perpendicular()), carried)

    model, reach = Model(), face.length()
    while True:
        position = draw.direction() * (draw.scale(25, 2000) + 2 * reach)
        # From the nearest point of the station, to the furthest that the connector can swing.
        beside = max(0.0, position.across(axis).length() - model.near_radius_m)
        room = math.hypot(beside, max(0.0, position.dot(axis))) - reach
        if room > 3:
            break
    stoppable = min(40.0, math.sqrt(room))  # the weakest thrusters give 1 m/s²
    velocity = carried + draw.direction() * (stoppable * draw.random())
    if draw.random() < 0.5 and room > carried.dot(carried):
        velocity = ZERO
    start = Motion(position, velocity, draw.attitude(0.08 if weight else math.pi), ZERO)
    name, gravity = f"random_{seed}", Z_AXIS * -weight
    return DockingCase(name, model, ship, connector, dock, start, gravity, hull=Box(size=size))


def _random_ship(draw: _Draw, weight: float) -> tuple[Ship, Vec3]:
    length = draw.scale(4, 80)
    size = Vec3(length, length * draw.uniform(0.25, 0.9), length * draw.uniform(0.2, 0.6))
    mass = draw.uniform(60, 350) * size.x * size.y * size.z
    x, y, z = size.times(size)
    inertia = Vec3(y + z, x + z, x + y) * (mass / 12)

    strength = draw.scale(1, 10)
    forward, backward, sideways, up, down = (strength * draw.scale(1, 4) for _ in range(5))
    positive = Vec3(forward, sideways, up + 1.2 * weight) * mass
    negative = Vec3(backward, sideways, down) * mass
    torque = inertia.z * draw.scale(0.1, 10)
    return Ship(mass, inertia, positive, negative, torque, draw.choice((math.pi, math.tau))), size


class _Draw(random.Random):
    def scale(self, low: float, high: float) -> float:
        return low * math.pow(high / low, self.random())

    def direction(self) -> Vec3:
        return Vec3(self.gauss(0, 1), self.gauss(0, 1), self.gauss(0, 1)).unit()

    def attitude(self, tilt: float) -> Quat:
        roll, pitch = self.uniform(-tilt, tilt), self.uniform(-tilt, tilt)
        return Quat.from_euler(roll, pitch, self.uniform(-math.pi, math.pi))
