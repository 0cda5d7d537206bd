"""A flight, tick by tick, and the law that keeps a ship on it."""

from __future__ import annotations

from typing import NamedTuple

from samp_se_autopilot.docking.attitude import agility, gyro_command
from samp_se_autopilot.docking.envelope import approach_speed
from samp_se_autopilot.docking.model import throttle_for
from samp_se_autopilot.docking.optimal.dynamics import Array, Trajectory
from samp_se_autopilot.docking.optimal.problem import Gate
from samp_se_autopilot.docking.state import Connector, Dock, Guidance, Motion, Phase, ShipState
from samp_se_autopilot.geometry import Quat, Vec3, clamp

STIFFNESS = (1.5, 3.0)  # 1/s, far from the dock and at it
STIFFEN_WITHIN_S = 3.0
ATTITUDE_SETTLING_S = 0.12
CORRECTING_SHARE = 0.3  # of the gyros' torque


class Plan(NamedTuple):
    first_tick: int
    motions: Array  # a row for each tick, less the dock's position and velocity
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
        return Motion(Vec3(px, py, pz), Vec3(vx, vy, vz), Quat(qx, qy, qz, qw), Vec3(wx, wy, wz))

    def covers(self, tick: int) -> bool:
        return 0 <= tick - self.first_tick < len(self.motions) - 1

    def seconds_left(self, state: ShipState) -> float:
        return (self.first_tick + self.arrival - state.acting_tick) * state.physics.tick_period


def track(plan: Plan, state: ShipState, connector: Connector, dock: Dock) -> tuple[Guidance, float]:
    """The plan's own command, plus what brings the ship back to it; and how far off it is.

    That is in metres: where the connector would be, were the error in velocity left a moment.
    """
    row, dt, ship = state.acting_tick - plan.first_tick, state.physics.tick_period, state.ship
    now, then = plan.motion(row), plan.motion(row + 1)
    position, velocity, attitude, _ = state.motion
    left = plan.seconds_left(state)
    soft, firm = STIFFNESS
    stiffness = firm - (firm - soft) * clamp(left / STIFFEN_WITHIN_S, 0.0, 1.0)

    astray, slow = now.position + dock.position - position, now.velocity + dock.velocity - velocity
    planned = (then.velocity - now.velocity) / dt + dock.acceleration - state.gravity
    push = planned + (astray * stiffness + slow * 2) * stiffness
    throttle = throttle_for(ship, attitude.unrotate(push) * ship.mass)

    turn = attitude.turn_to(now.attitude)
    angle, rates = turn.length(), then.rates / (1 - state.physics.angular_damping * dt)
    if angle > 1e-9:
        correcting = CORRECTING_SHARE * agility(state, turn / angle)
        rates += turn * (approach_speed(angle, correcting, ATTITUDE_SETTLING_S) / angle)

    arm = connector.position.length() + 1.5
    error = (astray + slow * clamp(left, 0.2, 0.7)).length() + angle * arm
    end = plan.motion(min(row + round(1 / dt), len(plan.motions) - 1))
    waypoint = dock.position + end.position + end.attitude.rotate(connector.position)
    return Guidance(plan.phases[row], throttle, gyro_command(state, rates), waypoint), error
