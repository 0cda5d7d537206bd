import itertools
import math
import random
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samp_se_autopilot.geometry import ZERO, Vec3, is_finite
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.wind.settings import TurbulenceSettings
from samp_se_autopilot.wind.turbulence import CALM, Turbulence
from support.flight import Flight, turn
from support.strategies import vectors

NORTHBOUND = Vec3(0.0, 50.0, 0.0)


def blow(seed=1, count=3000, dt=1 / 30, velocity=NORTHBOUND, **settings):
    turbulence, chosen = Turbulence(random.Random(seed)), TurbulenceSettings(**settings)
    return [turbulence.step(chosen, 300, velocity, dt) for _ in range(count)]


@pytest.mark.parametrize(
    "settings", [{"strength": 1}, {"strength": "light"}, {"strength": 0, "gust_speed": 5}]
)
def test_a_seed_repeats_and_another_differs(settings):
    assert blow(1, **settings) == blow(1, **settings) != blow(2, **settings)


def test_no_strength_is_still_air():
    assert set(blow(strength=0)) == {CALM}


@pytest.mark.parametrize("strength", [1, 4])
def test_rate_nudges_have_the_originals_size_and_no_bias(strength):
    rates = [rate for wind in blow(3, strength=strength) for rate in wind.rates]
    assert max(map(abs, rates)) == pytest.approx(0.0005 * 50 * strength, rel=0.01)
    assert abs(statistics.fmean(rates)) < 0.0005 * strength


@pytest.mark.parametrize(("source", "air"), [(270, (10, 0, 0)), (0, (0, -10, 0))])
def test_a_steady_wind_is_named_for_where_it_comes_from(source, air):
    (wind,) = set(blow(strength=0, wind_speed=10, wind_from_deg=source))
    assert wind.velocity == pytest.approx(air)
    assert wind.rates == ZERO
    assert set(blow(strength=0, wind_speed=10, gusts_only=True)) == {CALM}


@pytest.mark.parametrize("hz", [10, 200])
def test_a_gust_is_one_minus_cosine_at_any_rate(hz):
    winds = blow(count=5 * hz, dt=1 / hz, strength=0, gust_speed=8, gust_duration=3)
    for step, wind in enumerate(winds, start=1):
        expected = 4 * (1 - math.cos(math.tau * step / hz / 3)) if step < 3 * hz else 0
        assert wind.velocity.length() == pytest.approx(expected, abs=1e-9)


def test_gusts_come_as_often_as_asked_and_turn_the_nose_with_the_air():
    winds = blow(count=30_000, dt=0.1, strength=0, gust_speed=8, gust_duration=2, gust_lull=8)
    starts = [b for a, b in itertools.pairwise(winds) if a == CALM and b != CALM]
    assert len(starts) == pytest.approx(3000 / 10, rel=0.05)
    assert all(
        wind.rates.z * wind.velocity.x <= 0 for wind in starts
    )  # eastward air turns it right
    assert all(wind.rates.x * wind.velocity.z >= 0 for wind in starts)  # rising air lifts it


def test_turbulence_goes_by_speed_through_the_air():
    tailwind = blow(strength="light", wind_speed=20, wind_from_deg=180)
    still = blow(strength="light", velocity=Vec3(0.0, 30.0, 0.0))
    assert tailwind[-1].velocity == pytest.approx(still[-1].velocity + Vec3(0, 20, 0))
    assert set(blow(strength="severe", velocity=ZERO)) == {CALM}


@given(st.lists(st.tuples(st.floats(-100, 1e5), vectors(200), st.floats(0, 1)), max_size=20))
def test_any_height_speed_and_step_give_a_bounded_wind(steps):
    turbulence = Turbulence(random.Random(1))
    settings = TurbulenceSettings("severe", wind_speed=10, gust_speed=10, gust_lull=0)
    for height, velocity, dt in steps:
        wind = turbulence.step(settings, height, velocity, dt)
        assert is_finite(*wind)
        assert wind.velocity.length() < 70


def test_each_kind_of_wind_moves_the_simulated_plane_and_can_be_switched_off():
    flight = Flight(FlightCase(), controller="classic")
    flight.fly(20)
    for settings in ({"strength": 1}, {"strength": "light"}, {"gust_speed": 8}):
        assert statistics.pstdev(each.velocity.z for each in flight.watch(5)) < 0.05
        flight.blow(**settings)
        assert 0.1 < statistics.pstdev(each.velocity.z for each in flight.watch(20)) < 2
        flight.blow(strength=0, gust_speed=0)
        flight.fly(20)
    flight.blow(wind_speed=20)
    assert turn(flight.watch(20)[-1].track, flight.now.heading) > 2


def test_the_air_rolls_a_plane_that_nobody_is_steering():
    flight = Flight(FlightCase(turbulence="moderate"), engaged=False)
    assert max(abs(each.bank) for each in flight.watch(10)) > 2
