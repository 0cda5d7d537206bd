"""Posing the problem: what a plan may use of the ship, and where it must end."""

from __future__ import annotations

import math

from samp_se_autopilot.docking.approach import Approach
from samp_se_autopilot.docking.contact import CAPTURE_M, HARMLESS_MPS
from samp_se_autopilot.docking.course import Mark, marks_ahead, passing_speed
from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.doors import CREEP_MPS, way_in
from samp_se_autopilot.docking.envelope import DIRECTIONS
from samp_se_autopilot.docking.landing import approach_point
from samp_se_autopilot.docking.model import UNRAMPED_RATE_STEP
from samp_se_autopilot.docking.optimal.problem import Gate, Limits, Problem
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Dock, ShipState
from samp_se_autopilot.docking.surroundings import MARGIN_M
from samp_se_autopilot.geometry import X_AXIS, ZERO, Quat, Vec3, clamp

# Doubt is 1 on the roughest link, and 1 more for each plan that the ship could not keep to.
RESERVE = 0.08  # of the thrust, for each unit of doubt
LAST_RESERVE = 0.12  # and as well on the last stretch, where there is no time to make up
TORQUE_SHARE = 0.9  # of the thrust's share, since inertia is known less well
TORQUE_RESERVE = 0.16  # for each unit of doubt: a lost command is a tick without torque
RAMP_RESERVE = 0.5  # and the next asks so much that the game halves the torque
LEAST_THRUST = 1e-3  # m/s²; the solver needs bounds with room between them
REST_M = 0.25  # from the dock's face
MOST_TILT = math.radians(7.5)
CAPTURE_RATE = 0.25  # rad/s
HEADING_WITHIN = math.radians(1.5)
ANY_HEADING = 3.0


def usable_share(state: ShipState, settings: DockingSettings, caution: int) -> float:
    return settings.pace.plan_share * math.pow(1 - RESERVE, state.trust.roughness + caution)


def usable_thrust(state: ShipState, dock: Dock, attitude: Quat, share: float) -> list[float]:
    """In the order of `DIRECTIONS`: a share of what the ship has shown, in m/s².

    `attitude` is the one to dock in, in the dock's frame.
    """
    ship, trust = state.ship, state.trust
    lift = (dock.orientation * attitude).unrotate(dock.acceleration - state.gravity)
    groups = zip(
        (*ship.thrust_positive / ship.mass, *ship.thrust_negative / ship.mass),
        (*trust.positive, *trust.negative),
        (*lift, *-lift),
        strict=True,
    )
    # A ship that can only just hover keeps its reserve out of what it has beyond that.
    return [
        max(most * sure * share, min((most + hover) / 2, most, 2 * hover), LEAST_THRUST)
        for most, sure, hover in groups
    ]


def pose(approach: Approach, caution: int) -> Problem:
    state, dock = approach.state, approach.dock
    unturn = dock.orientation.unrotate
    spin, arm, drift, straight = dock.orbit()
    hull = Cuboid.of(state.hull)
    return Problem(
        _limits(approach, caution),
        gate(approach, caution),
        approach.connector.position,
        hull.centre,
        Vec3(*map(hull.reach, DIRECTIONS[:3])),
        unturn(dock.velocity),
        (unturn(spin), unturn(arm), unturn(drift - dock.velocity), unturn(straight)),
    )


def gate(approach: Approach, caution: int) -> Gate:
    """The dock; unless a route leads there, or it lies below the ground that the ship is over."""
    marks = [*marks_ahead(approach), approach_point(approach)]
    door, _ = way_in(approach, marks[0])
    if approach.dock.berth.route or door != marks[0].position:
        return _passing_gate(approach, marks, door)
    return _dock_gate(approach, caution)


def _limits(approach: Approach, caution: int) -> Limits:
    state, dock, pace = approach.state, approach.dock, approach.pace
    ship, physics, doubt = state.ship, state.physics, min(state.trust.roughness + caution, 2.0)
    share = usable_share(state, approach.settings, caution)
    attitude = dock.orientation.inverse() * approach.attitude
    thrust = usable_thrust(state, dock, attitude, share)
    torque_share = share * (1 - TORQUE_RESERVE * doubt)
    return Limits(
        Vec3(*thrust[:3]),
        Vec3(*thrust[3:]),
        usable_thrust(state, dock, attitude, share * (1 - LAST_RESERVE * doubt)),
        ship.inertia / (ship.gyro_torque * torque_share * TORQUE_SHARE),
        UNRAMPED_RATE_STEP / physics.tick_period * share * (0.97 - RAMP_RESERVE * min(doubt, 1)),
        ship.max_rate * share,
        physics.angular_damping,
        physics.speed_cap * (1 - (1 - share) / 25),
        pace.speed_limit * 0.99,
    )


def _dock_gate(approach: Approach, caution: int) -> Gate:
    state, dock, weight = approach.state, approach.dock, approach.weight
    doubt = min(state.trust.roughness + caution, 1.5)
    slow_from = CAPTURE_M + 0.06 + 0.35 * doubt
    stoppable = math.sqrt(2 * 0.9 * approach.greatest(approach.up) * (slow_from - REST_M))
    heading_matters = dock.berth.attitude or weight.across(approach.up).length() > 0.1
    funnel = Gate(
        is_dock=True,
        position=ZERO,
        axis=X_AXIS,
        attitude=dock.orientation.inverse() * approach.attitude,
        entry_height=2.0 + 2.5 * doubt,
        entry_speed=state.physics.speed_cap,
        slope=0.75 - 0.2 * doubt,
        throat=0.0,
        tilt=MOST_TILT * (1 - 0.25 * doubt),
        twist=HEADING_WITHIN if heading_matters else ANY_HEADING,
        entry_twist=ANY_HEADING,
        capture_height=slow_from,
        capture_speed=min(
            approach.pace.contact_speed * (1 - 0.25 * doubt), stoppable, approach.pace.speed_limit
        ),
        capture_rate=min(CAPTURE_RATE, HARMLESS_MPS / (state.hull.size.length() / 2 or 1.0)),
        rest_height=REST_M,
        end_speed=0.0,
    )
    if approach.mouth <= REST_M / 2:
        return funnel
    # Within the station's outline it comes straight down, and slowly: there may be a roof.
    steady = clamp(0.3 / (state.hull.size.length() or 1.0), 0.01, funnel.tilt)
    entry = max(approach.mouth + MARGIN_M, funnel.entry_height)
    shaft = funnel._replace(entry_height=entry, entry_speed=CREEP_MPS, slope=0.0, throat=0.15)
    return shaft._replace(tilt=steady, twist=steady, entry_twist=steady)


def _passing_gate(approach: Approach, marks: list[Mark], door: Vec3) -> Gate:
    """To be passed as the feedback law would pass it."""
    dock, first = approach.dock, marks[0]
    if door == first.position:
        onward = (marks[1].position - door).unit()
        speed = min(0.8 * passing_speed(marks, onward, approach), approach.pace.speed_limit)
    else:
        onward, speed = (first.position - door).unit(), 0.0
    face = door + first.attitude.rotate(approach.connector.position)
    return Gate(
        is_dock=False,
        position=dock.orientation.unrotate(face - dock.position),
        axis=dock.orientation.unrotate(-onward),
        attitude=dock.orientation.inverse() * first.attitude,
        entry_height=0.0,
        entry_speed=approach.state.physics.speed_cap,
        slope=2.0,
        throat=0.5,
        tilt=1.0,
        twist=HEADING_WITHIN,
        entry_twist=ANY_HEADING,
        capture_height=0.0,
        capture_speed=speed + 2.0,
        capture_rate=1.0,
        rest_height=0.0,
        end_speed=speed,
    )
