"""How long the commands take to start, and what nodes cost while they have nothing to do."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from samp_se_autopilot.bench.bridged import Usage, bridged
from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.discovery import discovery_environment
from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.graph.processes import RunningGraph
from samp_se_autopilot.paths import install_prefix

RUNS = 5
SETTLING_S, IDLE_S = 8.0, 20.0
BARE_NODE = "import rclpy; rclpy.init(); rclpy.create_node('bare'); print('ready')"


def measure() -> Iterator[Figure]:
    samp_se, namespace = str(install_prefix() / "bin/samp-se"), f"bench_{os.getpid()}"
    bare_python = _seconds_until("ready", sys.executable, "-c", "print('ready')")
    yield Figure("samp-se --help", _seconds_until("usage", samp_se, "--help"), "s", bare_python)
    bare_node = _seconds_until("ready", sys.executable, "-c", BARE_NODE)
    for kind, sign, argument in [
        ("flight", "[autopilot]: flying", "scenario:=level_flight"),
        ("docking", "[docking_planner]: dock: started", "scenario:=landing_pad"),
    ]:
        sign = sign.replace("[", f"[{namespace}.")
        took = _seconds_until(sign, samp_se, "up", kind, argument, f"namespace:={namespace}")
        yield Figure(f"samp-se up {kind}, until flying", took, "s", bare_node)

    for kind, driver in (("flight", "samp"), ("docking", "space_engineers")):
        alone = describe(kind, {"part": "controllers", "namespace": f"{namespace}/alone"})
        with bridged(kind, driver) as bridge, RunningGraph(alone, lambda _: None) as controllers:
            time.sleep(SETTLING_S)
            usages = {"with no game": Usage(bridge.running), "with no driver": Usage(controllers)}
            time.sleep(IDLE_S)
            for why, usage in usages.items():
                node, cores = max(usage.cores().items(), key=lambda item: item[1])
                yield Figure(f"{kind} {why}: busiest node, {node}", 100 * cores, "% of a core")


def _seconds_until(sign: str, *command: str) -> float:
    """The median time until the command prints that."""
    times = []
    environment = os.environ | discovery_environment() | {"PYTHONUNBUFFERED": "1"}
    for _ in range(RUNS):
        started = time.perf_counter()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=environment
        ) as process:
            if not any(sign in line for line in process.stdout or ()):
                raise RuntimeError(f"{' '.join(command)} never printed {sign!r}")
            times.append(time.perf_counter() - started)
            process.terminate()
            process.communicate()
    return statistics.median(times)
