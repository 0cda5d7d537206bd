"""The flight benchmark, and the same flights in worse conditions."""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import pace, scores, step_costs
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import PlaneState, Steering
from samp_se_autopilot.flight.supervisor import FlightSupervisor
from samp_se_autopilot.sim.aircraft import fleet
from samp_se_autopilot.sim.batch import run_cases
from samp_se_autopilot.sim.flight_case import Event, FlightCase
from samp_se_autopilot.sim.flight_run import HeadlessFlight, fly
from samp_se_autopilot.sim.flight_score import FlightScore
from samp_se_autopilot.sim.originals import original_times
from samp_se_autopilot.sim.scenarios import load_cases, shipped

GEAR_CYCLE = Event(25, plane_sim={"gear_up": "no"}), Event(45, plane_sim={"gear_up": "yes"})
THROTTLE_RELEASED = (Event(25, plane_sim={"throttle": "0"}),)


def measure() -> Iterator[Figure]:
    cases = cast(Sequence[FlightCase], load_cases(str(shipped()["flight"])))
    yield from scores("flight, classic", cases, {"controller": "classic"})
    flown, originals = _flown(cases, "predictive"), original_times(cases)
    yield from _race("flight, predictive", flown, list(originals.values()))
    for step in dict.fromkeys(case.id.partition("_")[2] for case in cases):
        alike = [score for score in flown if score.id.endswith(f"_{step}")]
        yield _times(f"flight, {step}", alike, [originals[score.id] for score in alike])

    # The original's times for these are not on record, so `classic` flies them for it.
    for name, others in {
        "other steps and links": varied(cases, seed=1),
        "500 ms": [replace(case, round_trip_s=0.5) for case in cases],
    }.items():
        times = [min(score.settle_s, score.settle_own_s) for score in _flown(others, "classic")]
        yield from _race(f"flight, {name}", _flown(others, "predictive"), times)

    level = [FlightCase(aircraft=name, hold_s=20, duration_s=60) for name in fleet()]
    for name, disturbed in {
        "50 ms jitter, 5% loss": [replace(case, jitter_s=0.05, loss=0.05) for case in level],
        "throttle released": [replace(case, events=THROTTLE_RELEASED) for case in level],
        "gear moved": [replace(case, events=GEAR_CYCLE) for case in level],
    }.items():
        flown = _flown(disturbed, "predictive")
        altitude = max(score.worst_altitude_error_m for score in flown)
        heading = max(score.worst_heading_error_deg for score in flown)
        yield Figure(f"flight, {name}: worst altitude error", altitude, "m")
        yield Figure(f"flight, {name}: worst heading error", heading, "°")

    rough = [replace(case, turbulence="moderate", seed=seed) for seed, case in enumerate(level)]
    ours, theirs = (
        [score.rms_altitude_error_m for score in _flown(rough, controller)]
        for controller in ("predictive", "classic")
    )
    name = "flight, moderate turbulence: RMS altitude error"
    yield Figure(name, statistics.fmean(ours), "m", statistics.fmean(theirs))
    closest = max(zip(ours, theirs, strict=True), key=lambda pair: pair[0] / pair[1])
    yield Figure(f"{name}, closest aircraft", closest[0], "m", closest[1])
    yield from _costs(cases, rough)


def _costs(cases: Sequence[FlightCase], rough: Sequence[FlightCase]) -> Iterator[Figure]:
    yield pace("flight", cases)
    yield pace("flight, other steps and links", varied(cases, seed=2)[::3])
    yield pace("flight, at 120 fps", [replace(case, fps=120) for case in cases[::5]])
    yield pace("flight, routes", load_cases(str(shipped()["route"])))
    yield pace("flight, in turbulence", rough)
    yield from step_costs("predictive", _step_times(cases[::5]))
    yield from step_costs("predictive in turbulence", _step_times(rough))


def _step_times(cases: Sequence[FlightCase]) -> list[float]:
    """The processor time of all that the supervisor does with each state, from engaging on."""
    times: list[float] = []

    class TimedSupervisor(FlightSupervisor):
        def step(self, state: PlaneState, now: float) -> Steering | None:
            started = time.process_time()
            steering = super().step(state, now)
            times.append(time.process_time() - started)
            return steering

    def timed(case: FlightCase, settings: AutopilotSettings) -> HeadlessFlight:
        flight = HeadlessFlight(case, settings)
        flight.autopilot = TimedSupervisor(settings)
        return flight

    for case in cases:
        fly(case, AutopilotSettings(), graph=timed)
    return times


def varied(cases: Sequence[FlightCase], seed: int) -> list[FlightCase]:
    """Each step from half as large to half as large again, either way, on any usual machine."""
    draw = random.Random(seed)

    def vary(case: FlightCase) -> FlightCase:
        scale = draw.uniform(0.5, 1.5) * draw.choice((-1, 1))
        return replace(
            case,
            climb_m=case.climb_m * scale,
            turn_left_deg=max(-180.0, min(case.turn_left_deg * scale, 180.0)),
            fps=draw.randint(30, 120),
            round_trip_s=draw.uniform(0.04, 0.2),
            gear_up=draw.random() < 0.5,
        )

    return [vary(case) for case in cases]


def _flown(cases: Sequence[FlightCase], controller: str) -> list[FlightScore]:
    settings = AutopilotSettings(controller=controller)
    return cast(list[FlightScore], list(run_cases(cases, settings)))


def _times(name: str, flown: Sequence[FlightScore], originals: Sequence[float]) -> Figure:
    ours = statistics.geometric_mean(score.settle_s for score in flown)
    return Figure(f"{name}: geometric mean time", ours, "s", statistics.geometric_mean(originals))


def _race(name: str, flown: Sequence[FlightScore], originals: Sequence[float]) -> Iterator[Figure]:
    of_all, times = f"of {len(flown)}", _times(name, flown, originals)
    yield Figure(f"{name}: settled", sum(each.outcome == "settled" for each in flown), of_all)
    yield Figure(f"{name}: clean", sum(not each.faults for each in flown), of_all)
    yield times
    yield Figure(f"{name}: speed-up", statistics.geometric_mean(originals) / times.value, "x")
