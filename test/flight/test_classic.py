import csv
import math

import pytest

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.flight.state import heading_from_yaw
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_run import fly
from samp_se_autopilot.sim.scenarios import load_cases
from support.data import ROOT
from support.flight import Flight

CLASSIC = AutopilotSettings(controller="classic")
with (ROOT / "config/benchmarks/flight_original.csv").open() as file:
    ORIGINAL = {row.pop("case"): row for row in csv.DictReader(file)}


@pytest.mark.parametrize("case", load_cases("flight"), ids=lambda case: case.id)
def test_it_flies_the_benchmark_as_the_original_does(case):
    score = fly(case, CLASSIC)
    for column, original in ORIGINAL[case.id].items():
        assert getattr(score, column) == pytest.approx(float(original), rel=0.01, abs=0.05), column


def test_a_turn_across_north_goes_the_short_way():
    flight = Flight(controller="classic", target_heading_deg=10)
    flight.fly(20)
    flight.set(target_heading_deg=350)
    assert all(rates.z > -1e-3 for rates in flight.fly(20))
    assert heading_from_yaw(flight.plane.attitude.euler()[2]) == pytest.approx(350, abs=0.2)


@pytest.mark.parametrize(("convention", "east"), [("compass", 1), ("gta", -1)])
def test_heading_90_is_east_by_compass_and_west_in_the_game(convention, east):
    flight = Flight(controller="classic", target_heading_deg=90, heading_convention=convention)
    flight.fly(30)
    assert flight.plane.velocity.unit().x == pytest.approx(east, abs=0.01)


def test_its_limits_are_parameters():
    settings = {"controller": "classic", "classic.max_roll_deg": 30, "target_heading_deg": 170}
    flight = Flight(**settings)
    flight.fly(10)
    assert math.degrees(flight.plane.attitude.euler()[0]) == pytest.approx(30, abs=1)


def test_a_trim_of_ones_own_cures_the_rustler():
    flight = Flight(
        FlightCase(aircraft="rustler"), controller="classic", **{"classic.trim_deg": 2.2}
    )
    flight.fly(60)
    assert flight.plane.position.z == pytest.approx(300, abs=0.5)
