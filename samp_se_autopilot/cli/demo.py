"""samp-se demo"""

from __future__ import annotations

import math
import time
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

from samp_se_autopilot.cli.watching import watch
from samp_se_autopilot.geometry import wrap_angle
from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.nodes.monitor import Monitor
from samp_se_autopilot.paths import check_unused
from samp_se_autopilot.report.writing import write_report
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_score import ALTITUDE_BAND_M, HEADING_BAND_DEG
from samp_se_autopilot.sim.scenarios import load_case

TIME_LIMIT_S = 60.0
FLIGHT, DOCKING = "climbing_turn", "landing_pad"


def run(options: Namespace) -> int:
    folder = options.output or Path("recordings", time.strftime("demo_%Y-%m-%d_%H-%M-%S"))
    folder, graphs = folder.expanduser().absolute(), {}
    check_unused(folder)
    for kind, scenario, vehicle in (("flight", FLIGHT, "plane"), ("docking", DOCKING, "ship")):
        arguments = {"scenario": scenario, "namespace": f"demo/{vehicle}"}
        graphs[kind] = describe(kind, arguments | {"record": str(folder / kind)})
    target, started = load_case(FlightCase, FLIGHT, "").stepped_target, time.monotonic()
    unfinished = {"the plane has not reached its targets", "the ship has not docked"}

    def is_over(monitors: Mapping[str, Monitor]) -> bool:
        plane, docking = monitors["flight"].plane, monitors["docking"].docking
        if plane and abs(plane.position.z - target.altitude) < ALTITUDE_BAND_M:
            turn = math.degrees(wrap_angle(plane.attitude.euler()[2] - target.yaw))
            if abs(turn) < HEADING_BAND_DEG:
                unfinished.discard("the plane has not reached its targets")
        if docking and docking.docked:
            unfinished.discard("the ship has not docked")
        return not unfinished or time.monotonic() - started > TIME_LIMIT_S

    if not watch(graphs, is_over):
        unfinished.add("a node has failed")
    took = f"{time.monotonic() - started:.0f} s"
    if unfinished:
        print(f"Stopped after {took}: {', and '.join(sorted(unfinished))}.")
        return 1
    print(f"The plane is on its targets and the ship is docked, after {took}.")
    bags = [folder / kind for kind in graphs]
    write_report(bags, folder / "report.html")
    print(*[f"Bag:    {bag}" for bag in bags], f"Report: {folder / 'report.html'}", sep="\n")
    return 0
