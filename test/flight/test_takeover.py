import itertools
import math

import pytest

from samp_se_autopilot.flight.state import Controls
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.sim.flight_case import FlightCase
from support.flight import Flight, turn


def level(aircraft="dodo", **parameters):
    flight = Flight(
        FlightCase(aircraft=aircraft), target_altitude=300, target_heading_deg=0, **parameters
    )
    flight.fly(10)
    return flight


@pytest.mark.parametrize("controller", ["predictive", "classic"])
@pytest.mark.parametrize(
    ("control", "angle", "least"),
    [("aileron", "bank", 30), ("elevator", "pitch", 15), ("rudder", "heading", 5)],
)
def test_the_stick_moves_the_plane_and_the_autopilot_resumes_smoothly(
    controller, control, angle, least
):
    flight = level("nevada", controller=controller)
    flight.commands.clear()
    flight.hold(**{control: 1})
    assert least < getattr(flight.watch(1.5)[-1], angle) < 90
    assert flight.status.takeover
    flight.hold(**{control: 0})
    flight.fly(30)
    assert not flight.status.takeover
    assert flight.plane.position.z == pytest.approx(300, abs=1)
    assert turn(flight.now.heading, 0) == pytest.approx(0, abs=0.2)
    assert max(math.degrees((b - a).length()) for a, b in itertools.pairwise(flight.commands)) < 15


def test_what_the_pilot_leaves_alone_is_still_flown():
    flight = level()
    flight.hold(aileron=0.4)
    flight.fly(1)
    flight.hold(aileron=0, rudder=0.3)
    assert all(abs(each.position.z - 300) < 1 for each in flight.watch(6))
    assert flight.now.heading > 30


def test_a_slack_stick_and_a_stick_that_is_switched_off_do_nothing():
    for flight, aileron in ((level(), 0.05), (level(takeover=False), 1)):
        flight.hold(aileron=aileron)
        assert abs(flight.watch(5)[-1].bank) < 5
        assert not flight.status.takeover


@pytest.mark.parametrize("aileron", [0.2, math.nan])
def test_a_stick_that_is_no_longer_reported_is_let_go(aileron):
    flight = level()
    takeover = flight.autopilot.takeover
    takeover.hear(Controls(aileron=0.2), flight.world.now_ns / SECOND_NS)
    hear = takeover.hear
    takeover.hear = lambda _, now: math.isnan(aileron) and hear(Controls(aileron=aileron), now)
    assert flight.watch(2)[-1].bank > 8
    assert abs(flight.watch(10)[-1].bank) < 0.5
