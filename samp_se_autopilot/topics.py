"""Every topic, described once: for the nodes, the recorder, replays and the reference page."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

Delivery = Literal["newest", "recent", "every", "latched", "events"]


class Topic(NamedTuple):
    name: str  # relative to a vehicle's namespace, unless it begins with /
    type: str
    delivery: Delivery
    holds: str

    def under(self, namespace: str) -> str:
        return self.name if self.name.startswith("/") else f"{namespace.rstrip('/')}/{self.name}"

    def seen_from_node(self, namespace: str) -> str:
        """With no namespace it stays relative, for the node to resolve."""
        return self.under(namespace) if namespace else self.name


type Publish = Callable[[Topic, Any], object]
type IsHeard = Callable[[Topic], bool]


def _ours(name: str, message: str, delivery: Delivery, holds: str) -> Topic:
    return Topic(name, f"samp_se_autopilot/msg/{message}", delivery, holds)


ODOMETRY = Topic(
    "odom",
    "nav_msgs/msg/Odometry",
    "newest",
    "The plane, at 30 Hz. The twist is in the body frame, and SA-MP reports no angular part",
)
PILOT_INPUT = _ours(
    "pilot_input", "PilotInput", "latched", "The aircraft, stick, throttle and gear. Optional"
)
RATE_COMMAND = Topic(
    "cmd_rate",
    "geometry_msgs/msg/TwistStamped",
    "newest",
    "Body rates, with the stamp of the state that they answer",
)
WIND = Topic(
    "wind",
    "geometry_msgs/msg/TwistStamped",
    "newest",
    "In the world frame: the air's velocity, and a rate to add to each command",
)
AUTOPILOT_STATUS = _ours(
    "autopilot/status",
    "AutopilotStatus",
    "latched",
    "Whether it flies and why not, its modes and targets, and any protection or takeover",
)
AUTOPILOT_SETUP = _ours(
    "autopilot/setup", "AutopilotSetup", "latched", "Its parameters, route and runway"
)
AUTOPILOT_INTERNALS = _ours(
    "autopilot/internals", "AutopilotInternals", "newest", "The law's working for each state"
)

SHIP_STATE = _ours(
    "ship_state", "ShipState", "recent", "The ship, nearby docks and obstacles, each tick"
)
SHIP_COMMAND = _ours(
    "cmd_ship", "ShipCommand", "every", "Throttles, gyro rates and lock, for a named tick"
)
DOCKING_STATUS = _ours(
    "docking_planner/status", "DockingStatus", "latched", "Phase, distance, waypoint and reason"
)
DOCKING_SETUP = _ours(
    "docking_planner/setup", "DockingSetup", "latched", "Its parameters, and the goal in progress"
)
DOCKING_PLAN = _ours(
    "docking_planner/plan", "DockingPlan", "latched", "The planned path, and whether a plan is late"
)
DOCKING_EVENTS = _ours(
    "docking_planner/events", "DockingEvent", "events", "Each start, retry and end of a goal"
)

PILOTS = _ours("pilots", "Roster", "latched", "The planes that a bridge serves")
SHIPS = _ours("ships", "Roster", "latched", "The ships that a bridge serves")
MARKERS = Topic(
    "markers", "visualization_msgs/msg/MarkerArray", "newest", "The visualizer's picture, for RViz"
)
TRANSFORMS = Topic("/tf", "tf2_msgs/msg/TFMessage", "events", "The visualizer's frames")
DIAGNOSTICS = Topic(
    "/diagnostics",
    "diagnostic_msgs/msg/DiagnosticArray",
    "events",
    "From every node, once a second: state age and rate, rejected inputs",
)
PARAMETER_EVENTS = Topic(
    "/parameter_events", "rcl_interfaces/msg/ParameterEvent", "events", "Every node's changes"
)
CLOCK = Topic("/clock", "rosgraph_msgs/msg/Clock", "newest", "A simulator's, with use_sim_time")


class VehicleTopics(NamedTuple):
    state: Topic
    command: Topic
    setup: Topic
    surroundings: tuple[Topic, ...]  # what else comes from outside the controller
    reports: tuple[Topic, ...]  # what else comes from it

    @property
    def outputs(self) -> tuple[Topic, ...]:
        return (self.command, self.setup, *self.reports)

    @property
    def recorded(self) -> tuple[Topic, ...]:
        return (self.state, *self.surroundings, *self.outputs)


VEHICLES = {
    "flight": VehicleTopics(
        ODOMETRY,
        RATE_COMMAND,
        AUTOPILOT_SETUP,
        (PILOT_INPUT, WIND),
        (AUTOPILOT_STATUS, AUTOPILOT_INTERNALS),
    ),
    "docking": VehicleTopics(
        SHIP_STATE, SHIP_COMMAND, DOCKING_SETUP, (), (DOCKING_STATUS, DOCKING_PLAN, DOCKING_EVENTS)
    ),
}

SHARED = (DIAGNOSTICS, PARAMETER_EVENTS)
"""Recorded beside the vehicles' own."""

REPLAY = "/replay"
"""A bag is played in this namespace, where no bridge will run."""

RECORDED = "recorded"
"""Below a replayed vehicle's namespace: what the controller on the bag was told."""


def recorded_pattern(kind: str, namespace: str, is_fleet: bool) -> str:
    """A regular expression for the names of all that is worth recording."""
    vehicle = "/(pilot_[0-9]+|player_[0-9]+/ship_[0-9]+)" * is_fleet
    names = "|".join(topic.name for topic in VEHICLES[kind].recorded)
    return f"^({namespace}{vehicle}/({names})|{'|'.join(topic.name for topic in SHARED)})$"
