"""Flying the solver's answer on the tick model, before it is believed."""

from __future__ import annotations

import itertools
import math

import numpy as np

from samp_se_autopilot.docking import model
from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.contact import CAPTURE_M, HARMLESS_MPS, Contact
from samp_se_autopilot.docking.landing import ALIGNED, CORRIDOR_M, SHAFT_M
from samp_se_autopilot.docking.optimal import lookout
from samp_se_autopilot.docking.optimal.dynamics import (
    ATTITUDE,
    POSITION,
    RATES,
    THRUST,
    TIME,
    VELOCITY,
    Trajectory,
)
from samp_se_autopilot.docking.optimal.plan import Plan, track_row
from samp_se_autopilot.docking.optimal.problem import CAPTURED, END, FUNNEL, Problem
from samp_se_autopilot.docking.state import Phase
from samp_se_autopilot.geometry import ZERO, Quat

ENDS_WITHIN_M = 0.2
SOFT_MPS = 0.98 * HARMLESS_MPS


def rehearse(found: Trajectory, approach: Approach, problem: Problem) -> Plan | None:
    """The flight that tracking makes of a trajectory becomes the plan, if it is clean."""
    state, connector, dock = approach.state, approach.connector, approach.dock
    draft, radius = _draft(found, approach, problem), approach.settings.station_radius
    near = radius + connector.position.length() + CORRIDOR_M
    motions, phases, arrival, error = [], [], draft.arrival, math.inf
    motion, last = state.motion, len(draft.motions) - 1
    for row in range(last + 1):
        position, velocity, attitude, rates = motion
        offset = position - dock.position
        motions.append((*offset, *(velocity - dock.velocity), *attitude, *rates))
        height = offset.dot(dock.axis)
        phase = Phase.CORRECTION if height < 0.0 else Phase.WAYPOINT
        if offset.dot(offset) - height * height < near * near:
            contact = Contact.between(motion, connector, dock)
            if not _is_clean(contact, radius):
                return None
            if row >= draft.in_shaft:
                askew = attitude.turn_to(dock.orientation * problem.gate.attitude).length()
                if contact.lateral + askew * state.hull.size.length() / 2 > SHAFT_M:
                    return None
            if contact.gap < CAPTURE_M:
                arrival = min(arrival, row)
            is_over = contact.lateral < CORRIDOR_M and contact.height > 0
            if is_over and contact.angle < ALIGNED and problem.gate.is_dock:
                phase = Phase.LANDING
        phases.append(phase)
        if row < last:
            throttle, command, error = track_row(draft, row, motion, state, connector, dock)
            motion = model.respond(motion, state.ship, state, throttle, command)
            dock = dock.after(state.physics.tick_period)

    plan = draft._replace(motions=np.array(motions), phases=phases, arrival=arrival)
    is_sound = error < ENDS_WITHIN_M and lookout.is_clear(
        plan, approach.solids[1:], approach.state, approach.dock
    )
    return plan if is_sound else None


def _is_clean(contact: Contact, radius: float) -> bool:
    is_hard = contact.gap < CAPTURE_M and (contact.speed > SOFT_MPS or contact.height < 0)
    return not (is_hard or contact.is_outside_funnel or contact.is_inside_station(radius))


def _draft(found: Trajectory, approach: Approach, problem: Problem) -> Plan:
    """In the tick model, position and attitude run half a tick ahead of their rates."""
    state, dock, dt = approach.state, approach.dock, approach.state.physics.tick_period
    times = np.arange(math.ceil(found.nodes[-1, TIME] / dt) + 1) * dt
    (nodes, intervals), (between, _) = found.sample(times), found.sample(times + dt / 2)
    to_world = np.array(dock.orientation.axes())
    velocities = nodes[:, VELOCITY] @ to_world
    positions = nodes[:, POSITION] @ to_world + velocities * (dt / 2)
    if dock.acceleration != ZERO:
        docks = [dock.after(time) for time in times.tolist()]
        positions -= np.array([each.position - dock.position for each in docks]) - np.outer(
            times, dock.velocity
        )
        velocities -= [each.velocity - dock.velocity for each in docks]
    basis = [dock.orientation * each for each in itertools.starmap(Quat, np.eye(4).tolist())]
    attitudes = between[:, ATTITUDE] @ np.array(basis)
    attitudes /= np.linalg.norm(attitudes, axis=1, keepdims=True)

    pushes = np.maximum(np.hstack([intervals[:, THRUST], -intervals[:, THRUST]]), 0.0)
    rows = (found.nodes[:, TIME] / dt).astype(int).tolist()
    return Plan(
        first_tick=state.acting_tick,
        motions=np.hstack([positions, velocities, attitudes, nodes[:, RATES]]),
        phases=[Phase.WAYPOINT] * len(times),
        arrival=rows[CAPTURED if problem.gate.is_dock else END],
        dock=dock,
        gate=problem.gate,
        thrust=[*problem.limits.positive, *problem.limits.negative],
        effort=np.cumsum(pushes[::-1], axis=0)[::-1] * dt,
        in_shaft=rows[FUNNEL] if problem.gate.is_shaft else len(times),
        trajectory=found,
    )
