"""The graph as child processes, where `ros2 launch` is not installed."""

from __future__ import annotations

import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence

from samp_se_autopilot.graph.description import RECORDER, Graph
from samp_se_autopilot.paths import PACKAGE

GRACE_S = 5.0
RVIZ = "rviz2"


def node_command(
    node: str, namespace: str, parameters: Mapping[str, object], *options: str
) -> list[str]:
    command = [sys.executable, "-m", f"{PACKAGE}.nodes.{node}", *options, "--ros-args"]
    for name, value in parameters.items():
        command += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]  # JSON is YAML
    return [*command, "-r", f"__ns:={namespace or '/'}"]


def commands(graph: Graph) -> dict[str, list[str]]:
    found = {
        node: node_command(node, graph.namespace, parameters, *graph.options(node))
        for node, parameters in graph.nodes.items()
    }
    if graph.recording:
        folder, pattern, use_sim_time = graph.recording
        clock = {"use_sim_time": use_sim_time}
        found[RECORDER] = node_command(RECORDER, graph.namespace, clock, str(folder), pattern)
    return found | {RVIZ: list(graph.rviz)} if graph.rviz else found


class RunningGraph:
    """A context manager: the nodes run inside it, and each line that they print goes to `log`."""

    def __init__(self, graph: Graph, log: Callable[[str], object]) -> None:
        self.graph = graph
        self.processes: dict[str, subprocess.Popen[str]] = {}
        self._log = log
        self._readers: list[threading.Thread] = []

    def __enter__(self) -> RunningGraph:
        # PYTHONSAFEPATH keeps files in the user's folder from being taken for modules.
        environment = {**os.environ, **self.graph.environment, "PYTHONSAFEPATH": "1"}
        for name, command in commands(self.graph).items():
            self.processes[name] = process = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            )
            self._readers.append(threading.Thread(target=self._follow, args=(name, process)))
            self._readers[-1].start()
        return self

    def __exit__(self, *_: object) -> None:
        # The driver stays to hear the controllers let go, and the recorder to hear it all.
        last = [name for name in (self.graph.driver, RECORDER) if name in self.processes]
        _stop([process for name, process in self.processes.items() if name not in last])
        for name in last:
            _stop([self.processes[name]])
        for reader in self._readers:
            reader.join()

    @property
    def driver_has_stopped(self) -> bool:
        return self.processes[self.graph.driver].poll() is not None

    @property
    def has_failed(self) -> bool:
        # A node that is still importing has no handler yet, and dies of the signal to stop.
        stopped = (None, 0, -signal.SIGINT, -signal.SIGTERM)
        nodes = [process for name, process in self.processes.items() if name != RVIZ]
        return any(process.poll() not in stopped for process in nodes)

    def _follow(self, node: str, process: subprocess.Popen[str]) -> None:
        with process:
            for line in process.stdout or ():
                self._log(line.rstrip())
        if process.returncode:
            self._log(f"{node} (process {process.pid}) ended with status {process.returncode}")


def _stop(processes: Sequence[subprocess.Popen[str]]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        try:
            process.wait(GRACE_S)
        except subprocess.TimeoutExpired:
            process.kill()
