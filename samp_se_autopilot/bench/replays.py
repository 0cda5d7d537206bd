"""How fast headless runs are recorded, and bags replayed."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import shipped_dockings
from samp_se_autopilot.recording.differences import compare
from samp_se_autopilot.recording.headless import bag_of, record_case
from samp_se_autopilot.recording.reading import open_bag
from samp_se_autopilot.recording.replay import replay
from samp_se_autopilot.sim.batch import settings_for
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_world import SYNC_HZ


def measure() -> Iterator[Figure]:
    flights = [FlightCase(duration_s=600, turbulence="moderate", turn_left_deg=120, climb_m=100)]
    for name, cases, rate_hz in (
        ("flight", flights, SYNC_HZ),
        ("docking", shipped_dockings("docking")[::6], 60),
    ):
        recording_s = replaying_s = flown_s = difference = 0.0
        with tempfile.TemporaryDirectory() as folder:
            for case in cases:
                started = time.process_time()
                record_case(Path(folder), case, settings_for(case, {}), None)
                recorded = time.process_time()
                with open_bag(bag_of(case, Path(folder))) as bag:
                    found = compare(replay(bag, bag.vehicles()[0], {}), name)
                recording_s += recorded - started
                replaying_s += time.process_time() - recorded
                flown_s += found.states / rate_hz
                difference = max(difference, found.max_command_difference)
        yield Figure(f"{name}, recorded headless", flown_s / recording_s, "x real time")
        yield Figure(f"{name}, replayed", flown_s / replaying_s, "x real time")
        yield Figure(f"{name}, replayed: largest difference", difference, "")
