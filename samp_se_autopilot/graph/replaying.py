"""What plays a bag: `ros2 bag play`, the visualizer, and perhaps a controller."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from samp_se_autopilot.graph import tools
from samp_se_autopilot.graph.arguments import REPLAY_ARGUMENTS, given_arguments
from samp_se_autopilot.graph.description import NODES, from_file
from samp_se_autopilot.recording.reading import Bag, Vehicle, open_bag
from samp_se_autopilot.recording.replay import check_replayable
from samp_se_autopilot.recording.writing import BagWriter
from samp_se_autopilot.settings import InputError, Rule, definitions, parse
from samp_se_autopilot.topics import RECORDED, REPLAY, VEHICLES

CONTROLLER_NODES = {"flight": "autopilot", "docking": "docking_planner"}


class Controller(NamedTuple):
    kind: str
    namespace: str
    parameters: dict[str, Any]


class Playback(NamedTuple):
    player: list[str]
    rviz: list[str]
    controller: Controller | None


def describe_playback(arguments: Mapping[str, str], scratch: Path) -> Playback:
    """Raises `InputError`. A bag that was cut short is played from a whole copy in `scratch`."""
    given = given_arguments(arguments, REPLAY_ARGUMENTS)
    if "bag" not in given:
        raise InputError("say which bag to play, with bag:=FOLDER")
    rate = parse(float, given.get("rate", 1), "rate", Rule(low=0.001, high=1000))
    offset = parse(float, given.get("start_offset", 0), "start_offset", Rule(low=0))
    loop = parse(bool, given.get("loop", False), "loop")
    has_rviz = parse(bool, given.get("rviz", bool(shutil.which("rviz2"))), "rviz")
    name = given.get("controller", "").strip()
    has_controller = name.casefold() not in ("", "none")
    if "params_file" in given and not has_controller:
        raise InputError("params_file is for a controller: add controller:=recorded, or a name")

    with open_bag(Path(given["bag"]).expanduser().absolute()) as bag:
        vehicles = bag.vehicles(given.get("namespace"))
        controller = None
        if has_controller:
            controller = _controller(bag, vehicles, name, given.get("params_file"))
        path = _whole_copy(bag, vehicles, scratch / "bag") if bag.is_cut else bag.path
    played = {old: new for each in vehicles for old, new in _names(each, has_controller).items()}
    return Playback(
        tools.bag_play(path, played, rate, loop, offset, paused=controller is not None),
        tools.rviz(vehicles[0].kind, REPLAY) if has_rviz else [],
        controller,
    )


def _controller(bag: Bag, vehicles: list[Vehicle], name: str, file: str | None) -> Controller:
    vehicle, *others = vehicles
    if others:
        names = ", ".join(each.namespace or "/" for each in vehicles)
        raise InputError(f"a controller flies one vehicle: choose with namespace:= from {names}")
    check_replayable(bag, vehicle)
    node = CONTROLLER_NODES[vehicle.kind]
    values = from_file({node: NODES[node]}, Path(file), vehicle.namespace)[node] if file else {}
    if name.casefold() != "recorded":
        values["controller"] = definitions(NODES[node])["controller"].parse(name)
    return Controller(vehicle.kind, REPLAY + vehicle.namespace, values | {"use_sim_time": True})


def _names(vehicle: Vehicle, inputs_only: bool) -> dict[str, str]:
    """Each topic to play, and its name in the replay. Nothing else on the bag is played."""
    topics, home = VEHICLES[vehicle.kind], REPLAY + vehicle.namespace
    chosen = (topics.state, *topics.surroundings) if inputs_only else topics.recorded
    names = {topic.under(vehicle.namespace): topic.under(home) for topic in chosen}
    if inputs_only:
        names[topics.setup.under(vehicle.namespace)] = topics.setup.under(f"{home}/{RECORDED}")
    return names


def _whole_copy(bag: Bag, vehicles: list[Vehicle], folder: Path) -> Path:
    sources = [(topic, where) for where, kind in vehicles for topic in VEHICLES[kind].recorded]
    with BagWriter(folder) as copy:
        for (topic, namespace), log_ns, data in bag.raw_across(sources):
            copy.write_raw(topic, data, log_ns, namespace)
    return folder
