"""The launch arguments."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from samp_se_autopilot.settings import InputError


class Argument(NamedTuple):
    description: str
    default: str = ""  # for show: one that is not given overrides nothing
    parameter: str = ""  # that it sets, on each node that has it


_COMMON = {
    "controller": Argument("The controller's name", parameter="controller"),
    "scenario": Argument("A file of cases, or a shipped one's name", parameter="scenario"),
    "case": Argument("Which case of the scenario; the first by default", parameter="case"),
    "namespace": Argument("A namespace for this vehicle's nodes and topics"),
    "params_file": Argument("A ROS parameters file; other arguments win over it"),
    "discovery": Argument("Who can see, and so steer, the nodes: localhost or subnet", "localhost"),
    "part": Argument("Start all the nodes, or one machine's: driver or controllers", "all"),
    "record": Argument("A new folder, to record a bag in"),
    "rviz": Argument("Open RViz", "false"),
    "host": Argument("The address on which a bridge waits for its game", "127.0.0.1", "host"),
    "port": Argument("Its port: 7790 for SA-MP and 7791 for Space Engineers", parameter="port"),
    "use_sim_time": Argument(
        "Run on /clock, which the simulator then publishes", "false", "use_sim_time"
    ),
    "real_time_factor": Argument("Simulated seconds to each real one", "1", "real_time_factor"),
}

ARGUMENTS = {
    "flight": {
        "driver": Argument("sim for the built-in plane, or samp for a server's pilots", "sim"),
        **_COMMON,
        "aircraft": Argument("Which plane; the scenario's by default", parameter="aircraft"),
        "turbulence": Argument(
            "off, or light, moderate or severe; or a number, for the original's nudges",
            "off",
            "strength",
        ),
        "wind_speed": Argument("Of the steady wind, m/s", "0", "wind_speed"),
        "wind_from_deg": Argument("Where it comes from", "270", "wind_from_deg"),
        "gust_speed": Argument("The peak of each gust, m/s", "0", "gust_speed"),
        "navigation_file": Argument("Your own runways and routes", parameter="navigation_file"),
        "target_altitude": Argument("The first target, m", parameter="target_altitude"),
        "target_heading_deg": Argument("The first target", parameter="target_heading_deg"),
    },
    "docking": {
        "driver": Argument("sim for the built-in ship, or space_engineers", "sim"),
        **_COMMON,
        "speed_setting": Argument("1, 2 or 3", parameter="speed_setting"),
        "autostart": Argument("Dock at once; true if a scenario is given", parameter="autostart"),
    },
}

REPLAY_ARGUMENTS = {
    "bag": Argument("The bag to play"),
    "controller": Argument(
        "Play only the inputs, into this controller; recorded keeps the bag's, and none starts none"
    ),
    "namespace": Argument("Which of the bag's vehicles; all by default"),
    "params_file": Argument("Parameters for the controller, which win over the recorded ones"),
    "rate": Argument("Recorded seconds to each real one", "1"),
    "loop": Argument("Start again at the end", "false"),
    "start_offset": Argument("Where to begin, s", "0"),
    "rviz": Argument("Open RViz; true where it is installed"),
}


def given_arguments(arguments: Mapping[str, str], known: Collection[str]) -> dict[str, str]:
    """Those that are not empty."""
    for name in arguments.keys() - known:
        raise InputError(f"there is no argument {name!r}; there are {', '.join(known)}")
    return {name: value for name, value in arguments.items() if value}


def split_assignments(words: Iterable[str]) -> dict[str, str]:
    """Read `name:=value` words, as `ros2 launch` does."""
    assignments = {}
    for word in words:
        name, separator, value = word.partition(":=")
        if not name or not separator:
            raise InputError(f"{word!r} is not of the form name:=value")
        assignments[name] = value
    return assignments
