"""Running graphs while showing them in the terminal."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from samp_se_autopilot.cli import view
from samp_se_autopilot.graph.description import Graph
from samp_se_autopilot.graph.processes import RunningGraph
from samp_se_autopilot.nodes.monitor import Monitor
from samp_se_autopilot.nodes.process import catch_stop_signals, ros_executor, spin_for

FRAME_S = 0.1
LOG_EVERY_S = 2.0  # where there is no terminal to draw in


def watch(
    graphs: Mapping[str, Graph], until: Callable[[Mapping[str, Monitor]], bool] = lambda _: False
) -> bool:
    """Run until told, or Ctrl-C, or a driver stops. False if a node has failed."""
    console, signals = Console(highlight=False), catch_stop_signals()

    def log(line: str) -> None:
        console.print(Text.from_ansi(line), soft_wrap=True)

    with ExitStack() as stack:
        running = [stack.enter_context(RunningGraph(graph, log)) for graph in graphs.values()]
        for graph in graphs.values():
            os.environ.update(graph.environment)  # the monitors are nodes too
        executor = stack.enter_context(ros_executor([]))
        monitors = {kind: Monitor(kind, graph.namespace) for kind, graph in graphs.items()}
        for monitor in monitors.values():
            executor.add_node(monitor)

        live = stack.enter_context(Live(console=console, auto_refresh=False))
        logged, logged_at, finished = "", 0.0, False
        while not finished:
            spin_for(executor, FRAME_S)
            finished = (
                bool(signals) or until(monitors) or any(r.driver_has_stopped for r in running)
            )
            if console.is_terminal:
                live.update(Group(*map(view.panel, monitors.values())), refresh=True)
            elif finished or time.monotonic() - logged_at > LOG_EVERY_S:
                lines, logged_at = "\n".join(map(view.line, monitors.values())), time.monotonic()
                if lines != logged:
                    log(logged := lines)
    return not any(each.has_failed for each in running)
