"""A flight, tick by tick, and the law that keeps a ship on it."""

from __future__ import annotations

import math
from typing import NamedTuple

from samp_se_autopilot.docking.attitude import agility, gyro_command
from samp_se_autopilot.docking.envelope import approach_speed
from samp_se_autopilot.docking.model import throttle_for
from samp_se_autopilot.docking.optimal.dynamics import ATTITUDE, POSITION, RATES, Array, Trajectory
from samp_se_autopilot.docking.optimal.problem import Gate
from samp_se_autopilot.docking.state import Connector, Dock, Guidance, Motion, Phase, ShipState
from samp_se_autopilot.geometry import Quat, Vec3, as_vec3, clamp

STIFFNESS = (1.5, 3.0)  # 1/s, far from the dock and at it
STIFFEN_WITHIN_S = 3.0
ATTITUDE_SETTLING_S = 0.12
CORRECTING_SHARE = 0.3  # of the gyros' torque


class Plan(NamedTuple):
    first_tick: int
    motions: Array  # for each tick a row like a node's, less the dock's position and velocity
    phases: list[Phase]
    arrival: int  # the row in which the connector is captured, or the gate is passed
    dock: Dock  # in the first tick
    gate: Gate
    thrust: list[float]  # that it was allowed, in the order of `DIRECTIONS`
    effort: Array  # for each row, the speed that each of those has still to give
    in_shaft: int  # the row from which the way is known to lead into the station's outline
    trajectory: Trajectory

    def motion(self, row: int) -> Motion:
        px, py, pz, vx, vy, vz, qx, qy, qz, qw, wx, wy, wz = self.motions[row].tolist()
        position, velocity = as_vec3((px, py, pz)), as_vec3((vx, vy, vz))
        return Motion(position, velocity, Quat(qx, qy, qz, qw), as_vec3((wx, wy, wz)))

    def covers(self, tick: int) -> bool:
        return 0 <= tick - self.first_tick < len(self.motions) - 1

    def seconds_left(self, state: ShipState) -> float:
        return (self.first_tick + self.arrival - state.acting_tick) * state.physics.tick_period


class Tracking(NamedTuple):
    throttle: Vec3
    rates: Vec3
    error: float  # m: where the connector would be, were the error in velocity left a moment


def track(plan: Plan, state: ShipState, connector: Connector, dock: Dock) -> tuple[Guidance, float]:
    """What to command in this state, and how far off the plan the ship is."""
    row = state.acting_tick - plan.first_tick
    throttle, rates, error = track_row(plan, row, state.motion, state, connector, dock)
    later = min(row + round(1 / state.physics.tick_period), len(plan.motions) - 1)
    end = plan.motions[later].tolist()
    waypoint = dock.position + end[POSITION] + Quat(*end[ATTITUDE]).rotate(connector.position)
    return Guidance(plan.phases[row], throttle, rates, waypoint), error


def track_row(
    plan: Plan, row: int, motion: Motion, state: ShipState, connector: Connector, dock: Dock
) -> Tracking:
    """The plan's own command, plus what brings the ship back to it.

    `state` gives only the ship and its world. Vectors are spelt out as floats, since a
    rehearsal runs this for every tick of a flight.
    """
    ship, (dt, _, damping) = state.ship, state.physics
    position, velocity, attitude, present_rates = motion
    now, then = plan.motions[row : row + 2].tolist()
    left = (plan.arrival - row) * dt
    soft, firm = STIFFNESS
    stiffness = firm - (firm - soft) * clamp(left / STIFFEN_WITHIN_S, 0.0, 1.0)
    moment = clamp(left, 0.2, 0.7)

    force, miss = [], []
    for axis in range(3):
        astray = now[axis] + dock.position[axis] - position[axis]
        slow = now[axis + 3] + dock.velocity[axis] - velocity[axis]
        planned = (then[axis + 3] - now[axis + 3]) / dt + dock.acceleration[axis]
        correction = (astray * stiffness + slow * 2.0) * stiffness
        force.append((planned - state.gravity[axis] + correction) * ship.mass)
        miss.append(astray + slow * moment)
    throttle = throttle_for(ship, attitude.unrotate((force[0], force[1], force[2])))

    turn, kept = attitude.turn_to(now[ATTITUDE]), 1.0 - damping * dt
    p, q, r = then[RATES]
    angle, rates = turn.length(), Vec3(p / kept, q / kept, r / kept)
    if angle > 1e-9:
        correcting = CORRECTING_SHARE * agility(state, turn / angle)
        rates = rates.plus(turn, approach_speed(angle, correcting, ATTITUDE_SETTLING_S) / angle)

    error = math.hypot(*miss) + angle * (connector.position.length() + 1.5)
    return Tracking(throttle, gyro_command(ship, present_rates, rates), error)
