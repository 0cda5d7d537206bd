"""Which nodes run, and with what parameters.

From weakest to strongest, a value comes from: the node's default, the file in config/, the
scenario, the user's `params_file`, a launch argument. That is settled here, so each node is
handed one checked set of values and ROS's own rules of precedence never come into play.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.documents import blaming
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.graph.arguments import ARGUMENTS
from samp_se_autopilot.graph.params_file import read_parameters
from samp_se_autopilot.paths import config_folder
from samp_se_autopilot.settings import InputError, Scalar, definitions, parse
from samp_se_autopilot.sim.scenarios import locate
from samp_se_autopilot.sim.settings import PlaneSimSettings, ShipSimSettings
from samp_se_autopilot.wind.turbulence import TurbulenceSettings

Values = dict[str, dict[str, Any]]  # by node, then by parameter

# The driver comes first: when it stops, so does the graph.
NODES: dict[str, dict[str, type]] = {
    "flight": {
        "plane_sim": PlaneSimSettings,
        "autopilot": AutopilotSettings,
        "turbulence": TurbulenceSettings,
    },
    "docking": {"ship_sim": ShipSimSettings, "docking_planner": DockingSettings},
}


class Graph(NamedTuple):
    namespace: str  # absolute, or empty
    nodes: dict[str, dict[str, Scalar]]
    environment: dict[str, str]

    @property
    def driver(self) -> str:
        return next(iter(self.nodes))


def describe(kind: str, arguments: Mapping[str, str]) -> Graph:
    """The flight or docking graph, for the arguments given. Raises `InputError`."""
    for name in arguments.keys() - ARGUMENTS[kind].keys():
        raise InputError(f"there is no argument {name!r}; there are {', '.join(ARGUMENTS[kind])}")
    given = {name: value for name, value in arguments.items() if value}
    _choice(Literal["sim"], given, "driver")
    discovery = _choice(Literal["localhost", "subnet"], given, "discovery")
    namespace = _namespace(given.get("namespace", ""))

    shipped = _from_file(kind, config_folder() / f"{kind}.yaml", namespace)
    own = _from_file(kind, Path(given["params_file"]), namespace) if "params_file" in given else {}
    chosen = _merged(own, _from_arguments(kind, given))
    implied = _implied_flight(chosen, namespace) if kind == "flight" else _implied_docking(chosen)

    nodes = _merged({node: {} for node in NODES[kind]}, shipped, implied, chosen)
    return Graph(namespace, nodes, {"ROS_AUTOMATIC_DISCOVERY_RANGE": discovery.upper()})


def _choice(choices: Any, given: Mapping[str, str], name: str) -> str:
    return parse(choices, given.get(name, choices.__args__[0]), name)  # type: ignore[no-any-return]


def _namespace(text: str) -> str:
    parts = [part for part in text.split("/") if part]
    if len(text) > 100 or not all(re.fullmatch(r"[A-Za-z_]\w*", p, re.ASCII) for p in parts):
        rule = "up to 100 letters, digits, _ and /, with no digit first"
        raise InputError(f"namespace must be {rule}, not {text!r}")
    return "".join(f"/{part}" for part in parts)


def _checked(kind: str, node: str, name: str, value: object, where: str) -> Any:
    if name == "use_sim_time":
        return parse(bool, value, where)
    if name == "scenario":  # the node may run in another folder
        return str(locate(parse(str, value, where)))
    return definitions(NODES[kind][node])[name].parse(value, where)


def _from_file(kind: str, path: Path, namespace: str) -> Values:
    names = {node: definitions(settings) for node, settings in NODES[kind].items()}
    with blaming(path):
        found = read_parameters(path.expanduser(), namespace, names)
        return {
            node: {name: _checked(kind, node, name, value, name) for name, value in values.items()}
            for node, values in found.items()
        }


def _from_arguments(kind: str, given: Mapping[str, str]) -> Values:
    values: Values = {node: {} for node in NODES[kind]}
    for argument, text in given.items():
        name = argument if argument == "use_sim_time" else ARGUMENTS[kind][argument].parameter
        if argument == "turbulence":
            text = {"off": "0", "false": "0", "on": "1", "true": "1"}.get(text.casefold(), text)
        for node, settings in NODES[kind].items():
            if name == "use_sim_time" or name in definitions(settings):
                values[node][name] = _checked(kind, node, name, text, argument)
    return values


def _implied_flight(chosen: Values, namespace: str) -> Values:
    """The simulated plane starts engaged, holding what it starts with."""
    sim = chosen["plane_sim"]
    case = PlaneSimSettings(**_which_case(sim)).load_case()
    altitude = sim.get("altitude_m", case.altitude_m)
    return {
        "plane_sim": {"body_frame": f"{namespace}/base_link".lstrip("/")},
        "autopilot": {"engaged": True, "target_altitude": altitude, "target_heading_deg": 0.0},
        "turbulence": {"strength": case.turbulence, "seed": case.seed} if case.turbulence else {},
    }


def _implied_docking(chosen: Values) -> Values:
    sim = chosen["ship_sim"]
    case = ShipSimSettings(**_which_case(sim)).load_case()
    return {"ship_sim": {"autostart": "scenario" in sim and not case.locked}}


def _which_case(sim: Mapping[str, Any]) -> dict[str, Any]:
    return {name: sim[name] for name in ("scenario", "case") if name in sim}


def _merged(*layers: Values) -> Values:
    merged: Values = {}
    for layer in layers:
        for node, values in layer.items():
            merged.setdefault(node, {}).update(values)
    return merged
