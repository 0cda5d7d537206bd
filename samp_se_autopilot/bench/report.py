"""The time and memory that `samp-se report` takes, from start-up to the written page."""

from __future__ import annotations

import re
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import shipped_dockings
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.recording.headless import bag_of, record_case
from samp_se_autopilot.recording.reading import open_bag
from samp_se_autopilot.recording.writing import BagWriter
from samp_se_autopilot.sim.batch import settings_for
from samp_se_autopilot.sim.flight_case import Event, FlightCase
from samp_se_autopilot.sim.scenarios import Case
from samp_se_autopilot.topics import VEHICLES

HOUR_S = 3600
PILOTS = 50
_STAMP = struct.Struct("<4xiI")

# A child's rusage would start from its parent's size.
_COMMAND = """
import pathlib, sys
from samp_se_autopilot.cli.main import main
status = main()
print(pathlib.Path("/proc/self/status").read_text())
sys.exit(status)
"""


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        yield from _cost("a 10 s flight", _recorded(folder, _rough_flight(10)))
        yield from _cost("an hour's flight", hour := _recorded(folder, _rough_flight(HOUR_S)))
        (file,) = hour.glob("*.mcap")
        file.write_bytes(file.read_bytes()[:-1])
        yield from _cost("the same, cut short", hour)

        docking = _recorded(folder, shipped_dockings("docking")[0])
        yield from _cost("an hour of dockings", _copied(docking, folder / "ships", [""], HOUR_S))
        pilots = [f"/pilot_{number}" for number in range(PILOTS)]
        flight = _recorded(folder, _rough_flight(120))
        yield from _cost(f"{PILOTS} pilots for 2 min", _copied(flight, folder / "crowd", pilots, 1))


def _rough_flight(seconds: int) -> FlightCase:
    """In turbulence, with new targets every two minutes."""
    events = tuple(
        Event(
            120 * leg,
            autopilot={
                "target_altitude": str(400 - 100 * (leg % 3)),
                "target_heading_deg": str(70 * (leg + 1) % 360),
            },
        )
        for leg in range(1 + seconds // 120)
    )
    return FlightCase(id=str(seconds), duration_s=seconds, turbulence="moderate", events=events)


def _recorded(folder: Path, case: Case) -> Path:
    record_case(folder, case, settings_for(case, {}), None)
    return bag_of(case, folder)


def _copied(source: Path, copy: Path, namespaces: Sequence[str], least_s: int) -> Path:
    """For each of those vehicles, and over and over until it is that long."""
    with open_bag(source) as bag:
        messages = list(bag.raw(VEHICLES[bag.vehicles()[0].kind].recorded, ""))
    length_ns = messages[-1][1] - messages[0][1] + SECOND_NS // 60
    with BagWriter(copy) as writer:
        for later_ns in range(0, least_s * SECOND_NS, length_ns):
            for topic, log_ns, data in messages:
                seconds, rest = _STAMP.unpack_from(data)
                stamp = _STAMP.pack(*divmod(seconds * SECOND_NS + rest + later_ns, SECOND_NS))
                restamped = data[:4] + stamp[4:] + data[_STAMP.size :]
                for namespace in namespaces:
                    writer.write_raw(topic, restamped, log_ns + later_ns, namespace)
    return copy


def _cost(name: str, bag: Path) -> Iterator[Figure]:
    words = [sys.executable, "-c", _COMMAND, "report", str(bag), "-o", f"{bag}.html"]
    started = time.perf_counter()
    status = subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout
    yield Figure(f"report of {name}", time.perf_counter() - started, "s")
    peak_kib = int(re.findall(r"VmHWM:\s*([0-9]+)", status)[0])
    yield Figure(f"report of {name}: memory", peak_kib * 1024 / 1e6, "MB")
