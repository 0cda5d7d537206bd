"""How well the states came, and how soon they were answered."""

from __future__ import annotations

import numpy as np

from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.report.columns import Array
from samp_se_autopilot.report.gathering import NodeHealth, Recording
from samp_se_autopilot.report.run import LINK, Panel, Run, figure
from samp_se_autopilot.report.timeline import Timeline

INTERVAL = Panel(LINK, "Time between states, ms", least_span=10)
LATENCY = Panel(LINK, "From a state to its command, ms", least_span=1)
PANELS = (INTERVAL, LATENCY)

_LEVELS = {1: "warning", 2: "error", 3: "stale"}
_MOST_TROUBLES = 3  # shown for each node


def add_link(run: Run, recording: Recording, timeline: Timeline, is_steering: Array) -> None:
    """`is_steering` marks the states that the controller should have answered."""
    # A controller minds either: stamps that are far apart, or states that are slow to come.
    time = timeline.time
    intervals = np.maximum(np.diff(time), np.diff(timeline.log_ns) / SECOND_NS)
    run.plot(INTERVAL, time[1:], intervals * 1000)
    run.link = {
        "states": f"{len(recording.states):,}",
        "rate Hz": figure(len(intervals) / time[-1], 1) if len(intervals) else "–",
        "longest interval ms": figure(intervals.max(initial=0) * 1000, 0),
        f"gaps over {STALE_AFTER_S} s": str((intervals > STALE_AFTER_S).sum()),
        "time jumps": str(len(timeline.jumps)),
        "unusable": f"{timeline.unusable:,}",
        "repeated": f"{timeline.repeated:,}",
    }
    for state, size in zip(timeline.jumps, timeline.jump_sizes, strict=True):
        run.events.append((time[state], f"the stamps jump by {size:+.2f} s"))
    for state in np.flatnonzero(intervals > STALE_AFTER_S):
        run.events.append((time[state], f"no usable state for {intervals[state]:.2f} s"))
    if len(recording.commands):
        _add_answers(run, recording, timeline, is_steering)
    run.diagnostics = [
        {"node": name, "reports": f"{health.reports:,}", "troubles": _troubles(health)}
        for name, health in recording.nodes.items()
    ]


def _add_answers(run: Run, recording: Recording, timeline: Timeline, is_steering: Array) -> None:
    commands = recording.commands
    _, states = timeline.place(commands.log_ns, commands.stamp_ns)
    answered, first = np.unique(states, return_index=True)  # a later one is a release
    answered, first = answered[answered >= 0], first[answered >= 0]
    is_unanswered = is_steering.copy()
    is_unanswered[answered] = False
    # A recorder finds each topic at a different moment, and may stop before the last answer.
    heard = slice(answered[0], answered[-1]) if len(answered) else slice(None)
    run.link["unanswered"] = f"{is_unanswered[heard].sum():,}"
    latency_ms = (commands.log_ns[first] - timeline.log_ns[answered]) / 1e6
    if latency_ms.any():  # a headless run takes no time to answer
        run.plot(LATENCY, timeline.time[answered], latency_ms)
        for name, share in {"median": 50, "99%": 99, "worst": 100}.items():
            run.link[f"{name} latency ms"] = figure(np.percentile(latency_ms, share))


def _troubles(health: NodeHealth) -> str:
    listed = [
        f"{_LEVELS.get(level, 'unknown level')} ×{count}: {message}"
        for (level, message), count in health.troubles.most_common(_MOST_TROUBLES)
    ]
    others = len(health.troubles) - len(listed)
    return "; ".join(listed + [f"and {others} more"] * bool(others)) or "none"
