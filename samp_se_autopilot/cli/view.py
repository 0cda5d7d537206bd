"""The terminal view of a running graph."""

from __future__ import annotations

import math

from rich.console import RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from samp_se_autopilot.docking.state import DOCKING_PHASES, Phase
from samp_se_autopilot.docking.status import DockingStatus
from samp_se_autopilot.flight.state import PlaneState, Target, heading_from_yaw
from samp_se_autopilot.flight.status import FlightStatus
from samp_se_autopilot.geometry import clamp, wrap_angle
from samp_se_autopilot.nodes.monitor import Monitor

type Rows = list[tuple[str, str | Text]]

NEEDLE_CELLS = 12  # to each side of the centre


def panel(monitor: Monitor) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim")
    for label, value in _rows(monitor):
        grid.add_row(label, value if isinstance(value, Text) else Text(value))
    title = f"{monitor.kind} in {monitor.get_namespace()}"
    return Panel(grid, title=title, title_align="left", width=78)


def line(monitor: Monitor) -> str:
    """The same in one line, for a log."""
    values = (f"{label} {value}" for label, value in _rows(monitor) if isinstance(value, str))
    return " ".join(" | ".join(filter(str.strip, values)).split())


def _rows(monitor: Monitor) -> Rows:
    if monitor.plane and monitor.flight:
        return _flight_rows(monitor.plane, monitor.flight)
    if monitor.docking:
        return _docking_rows(monitor.docking)
    if monitor.vehicles is not None:
        return [("vehicles", " ".join(monitor.vehicles) or "none yet")]
    return [(monitor.kind, "starting")]


def _flight_rows(plane: PlaneState, status: FlightStatus) -> Rows:
    roll, nose_down, yaw = plane.attitude.euler()
    altitude = f"{plane.position.z:6.1f} m"
    heading = f"{round(heading_from_yaw(yaw), 1) % 360:6.1f}°"
    rows: Rows = [("autopilot", f"{status.summary} ({status.controller})")]
    rows.append(("modes", status.modes))
    if status.target_altitude is not None and status.target_yaw is not None:
        target = Target(status.target_altitude, status.target_yaw)
        turn = math.degrees(wrap_angle(yaw - target.yaw))
        rows += [
            ("altitude", f"{altitude}  to {target.altitude:.0f} m"),
            ("", _needle((plane.position.z - target.altitude) / 100)),
            ("heading", f"{heading}   to {heading_from_yaw(target.yaw):.0f}°"),
            ("", _needle(-turn / 90)),
        ]
    else:
        rows += [("altitude", altitude), ("heading", heading)]
    return [
        *rows,
        ("pitch", f"{-math.degrees(nose_down):+6.1f}°   bank {math.degrees(roll):+.1f}°"),
        ("speed", f"{plane.velocity.length():6.1f} m/s   climb {plane.velocity.z:+.1f} m/s"),
    ]


def _docking_rows(status: DockingStatus) -> Rows:
    progress = status.progress
    steps = [
        Text(p.label, "bold reverse" if p == progress.phase else "dim") for p in DOCKING_PHASES
    ]
    steps.append(Text("docked", "bold reverse green" if status.docked else "dim"))
    rows: Rows = [("planner", f"{status.summary} ({status.controller})")]
    rows.append(("", Text(" > ").join(steps)))
    if progress.phase != Phase.IDLE:
        rows += [
            ("distance", f"{progress.distance:6.1f} m  to {progress.target!r}"),
            ("speed", f"{progress.speed:6.1f} m/s"),
            ("time", f"{progress.elapsed:6.1f} s"),
        ]
    return rows


def _needle(deflection: float) -> Text:
    """A mark on a scale whose centre is the target."""
    cells = list("─" * NEEDLE_CELLS + "┼" + "─" * NEEDLE_CELLS)
    offset = round(clamp(deflection, -1.0, 1.0) * NEEDLE_CELLS)
    cells[NEEDLE_CELLS + offset] = "◆"
    return Text("".join(cells), "cyan" if offset else "green")
