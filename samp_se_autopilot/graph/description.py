"""Which nodes run, and with what parameters.

From weakest to strongest, a value comes from: the node's default, the file in config/, the
scenario, the user's `params_file`, a launch argument. That is settled here, so each node is
handed one checked set of values and ROS's own rules of precedence never come into play.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from samp_se_autopilot.bridges.settings import SampBridgeSettings, SpaceEngineersBridgeSettings
from samp_se_autopilot.discovery import discovery_environment
from samp_se_autopilot.display.settings import VisualizerSettings, body_frame
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.documents import blaming
from samp_se_autopilot.flight.guidance import Guidance
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.graph import tools
from samp_se_autopilot.graph.arguments import ARGUMENTS, given_arguments
from samp_se_autopilot.graph.params_file import read_parameters
from samp_se_autopilot.paths import check_unused, config_folder
from samp_se_autopilot.settings import (
    InputError,
    Rule,
    Scalar,
    definitions,
    is_ros_parameter,
    parse,
    updated,
)
from samp_se_autopilot.sim.scenarios import locate
from samp_se_autopilot.sim.settings import PlaneSimSettings, ShipSimSettings
from samp_se_autopilot.topics import recorded_pattern
from samp_se_autopilot.wind.settings import TurbulenceSettings, strength_from_word

type Values = dict[str, dict[str, Any]]  # by node, then by parameter

type Nodes = dict[str, type]  # each one's settings

_FLYING: Nodes = {"autopilot": AutopilotSettings, "turbulence": TurbulenceSettings}
_DOCKING: Nodes = {"docking_planner": DockingSettings}
_WATCHING: Nodes = {"visualizer": VisualizerSettings}

# By kind of graph, then by driver. The driver comes first: when it stops, so does the graph.
GRAPHS: dict[str, dict[str, Nodes]] = {
    "flight": {
        "sim": {"plane_sim": PlaneSimSettings, **_FLYING, **_WATCHING},
        "samp": {"samp_bridge": SampBridgeSettings, **_FLYING, **_WATCHING},
    },
    "docking": {
        "sim": {"ship_sim": ShipSimSettings, **_DOCKING, **_WATCHING},
        "space_engineers": {
            "space_engineers_bridge": SpaceEngineersBridgeSettings,
            **_DOCKING,
            **_WATCHING,
        },
    },
}
NODES: Nodes = {
    n: s for kind in GRAPHS.values() for nodes in kind.values() for n, s in nodes.items()
}


RECORDER = "recorder"


class Recording(NamedTuple):
    folder: Path
    pattern: str  # of the topics' names
    use_sim_time: bool


class Graph(NamedTuple):
    namespace: str  # absolute, or empty
    nodes: dict[str, dict[str, Scalar]]
    environment: dict[str, str]
    is_fleet: bool = False  # a game has many vehicles, and each controller's process serves all
    recording: Recording | None = None
    rviz: tuple[str, ...] = ()  # its command line

    @property
    def driver(self) -> str:
        return next(iter(self.nodes))

    def options(self, node: str) -> list[str]:
        return ["--fleet"] if self.is_fleet and node in _FLYING | _DOCKING else []


def describe(kind: str, arguments: Mapping[str, str]) -> Graph:
    """The flight or docking graph, for the arguments given. Raises `InputError`."""
    given = given_arguments(arguments, ARGUMENTS[kind])
    driver = _choice(list(GRAPHS[kind]), given, "driver")
    discovery = _choice(["localhost", "subnet"], given, "discovery")
    part = _choice(["all", "driver", "controllers"], given, "part")
    namespace, nodes = _namespace(given.get("namespace", "")), GRAPHS[kind][driver]

    shipped = from_file(nodes, config_folder() / f"{kind}.yaml", namespace)
    own = from_file(nodes, Path(given["params_file"]), namespace) if "params_file" in given else {}
    chosen = _merged(own, _from_arguments(nodes, kind, given))
    implied: Values = {}
    if driver != "sim":
        _check_for_game(chosen)
    elif kind == "flight":
        implied = _implied_flight(chosen, namespace)
    else:
        implied = _implied_docking(chosen)

    values = _merged({node: {} for node in nodes}, shipped, implied, chosen)
    if kind == "flight":
        Guidance(updated(AutopilotSettings(), _own(values["autopilot"])))  # refuses what it would
    first, recording = next(iter(values)), None
    if "record" in given:
        folder = Path(given["record"]).expanduser().absolute()
        check_unused(folder)
        pattern = recorded_pattern(kind, namespace, is_fleet=driver != "sim")
        recording = Recording(folder, pattern, values[first].get("use_sim_time", False))
        if driver == "sim":
            values[first].setdefault("wait_for", RECORDER)
    has_rviz = parse(bool, given.get("rviz", False), "rviz")
    if driver != "sim" and not has_rviz:  # a server's memory and discovery are better spent
        del values["visualizer"]
    if part != "all":
        values = {node: values[node] for node in values if (node == first) == (part == "driver")}
    environment = discovery_environment(discovery, steers_a_game=driver != "sim")
    rviz = tools.rviz(kind, namespace) if has_rviz else ()
    return Graph(namespace, values, environment, driver != "sim", recording, tuple(rviz))


def _choice(choices: list[str], given: Mapping[str, str], name: str) -> str:
    return parse(str, given.get(name, choices[0]), name, Rule(choices=lambda: choices))


def _namespace(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if len(text) > 100 or not all(re.fullmatch(r"[A-Za-z_]\w*", p, re.ASCII) for p in parts):
        rule = "up to 100 letters, digits, _ and /, with no digit first"
        raise InputError(f"namespace must be {rule}, not {text!r}")
    return "".join(f"/{part}" for part in parts)


def _checked(node: str, name: str, value: object, where: str) -> Any:
    if name == "use_sim_time":
        return parse(bool, value, where)
    if name == "scenario":  # the node may run in another folder
        return str(locate(parse(str, value, where)))
    if name == "navigation_file" and value:
        return str(Path(parse(str, value, where)).expanduser().absolute())
    return definitions(NODES[node])[name].parse(value, where)


def from_file(nodes: Nodes, path: Path, namespace: str) -> Values:
    names = {node: definitions(settings) for node, settings in nodes.items()}
    with blaming(path):
        found = read_parameters(path.expanduser(), namespace, names)
        return {
            node: {name: _checked(node, name, value, name) for name, value in values.items()}
            for node, values in found.items()
        }


def _from_arguments(nodes: Nodes, kind: str, given: Mapping[str, str]) -> Values:
    values: Values = {node: {} for node in nodes}
    for argument, text in given.items():
        _, default, name = ARGUMENTS[kind][argument]
        takers = [n for n in nodes if name == "use_sim_time" or name in definitions(nodes[n])]
        if name and not takers and text != default:
            raise InputError(f"{argument} means nothing to {next(iter(nodes))}; see driver:=")
        value = strength_from_word(text) if argument == "turbulence" else text
        for node in takers:
            values[node][name] = _checked(node, name, value, argument)
    return values


def _check_for_game(chosen: Values) -> None:
    """Refuse what would fly a plane unasked, share players' locations, or stop the clock."""
    for values in chosen.values():
        for name in ("engaged", "locations_file", "use_sim_time"):
            if values.get(name):
                raise InputError(f"{name} cannot be set at start for a game's vehicles")


def _implied_flight(chosen: Values, namespace: str) -> Values:
    """The simulated plane starts engaged, holding what it starts with."""
    sim = chosen["plane_sim"]
    case = PlaneSimSettings(**_which_case(sim)).load_case()
    case = updated(case, {name: sim[name] for name in ("altitude_m", "heading_deg") if name in sim})
    autopilot = updated(AutopilotSettings(), _own(chosen["autopilot"]))
    wind: dict[str, Any] = {"strength": case.turbulence} if case.turbulence else {}
    return {
        "plane_sim": {"body_frame": body_frame(namespace)},
        "autopilot": case.first_parameters(autopilot),
        "turbulence": wind | {"seed": case.seed} if case.seed else wind,
    }


def _implied_docking(chosen: Values) -> Values:
    sim = chosen["ship_sim"]
    case = ShipSimSettings(**_which_case(sim)).load_case()
    return {"ship_sim": {"autostart": "scenario" in sim and not case.locked}}


def _own(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if not is_ros_parameter(name)}


def _which_case(sim: Mapping[str, Any]) -> dict[str, Any]:
    return {name: sim[name] for name in ("scenario", "case") if name in sim}


def _merged(*layers: Values) -> Values:
    merged: Values = {}
    for layer in layers:
        for node, values in layer.items():
            merged.setdefault(node, {}).update(values)
    return merged
