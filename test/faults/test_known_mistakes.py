"""Mistakes that other autopilots have made, where no test of a feature looks for them already."""

import random

import pytest

from samp_se_autopilot.docking.state import Motion
from samp_se_autopilot.geometry import Z_AXIS, ZERO, Vec3
from samp_se_autopilot.sim.docking_faults import Faults
from samp_se_autopilot.sim.flight_case import FlightCase
from support.docking import Docking, docking_case
from support.flight import Flight

EACH_SHIP_CONTROLLER = pytest.mark.parametrize("controller", ["classic", "optimal"])


def test_a_controller_that_is_swapped_back_in_has_nothing_left_over():
    targets = {"controller": "classic", "target_altitude": 700, "target_heading_deg": 170}
    used, fresh, answers = Flight(**targets), Flight(**targets), []
    used.fly(10)
    used.set(controller="predictive")
    used.fly(1)
    used.set(controller="classic")

    def to_both(state):
        answers.append(fresh.autopilot.step(state, used.world.time).rates)
        return state

    assert used.fly(3, to_both)[31:] == answers[31:]  # once it has faded in


@pytest.mark.parametrize(("controller", "band"), [("classic", 10), ("predictive", 0.5)])
@pytest.mark.parametrize("aircraft", ["dodo", "beagle", "shamal"])
def test_a_half_turn_keeps_its_height(aircraft, controller, band):
    targets = {"target_altitude": 300, "target_heading_deg": 0}
    flight = Flight(FlightCase(aircraft=aircraft), controller=controller, **targets)
    flight.fly(15)
    flight.set(target_heading_deg=180)
    moments = flight.watch(60, until=lambda: abs(flight.now.heading - 180) < 1)
    assert flight.now.heading == pytest.approx(180, abs=1)
    assert max(abs(each.position.z - 300) for each in moments) < band


@pytest.mark.parametrize("seed", range(4))
def test_classic_too_keeps_its_side_in_a_half_turn_however_the_compass_wavers(seed):
    flight, draw = Flight(controller="classic", target_heading_deg=0), random.Random(seed)

    def noisy(state):
        return state._replace(attitude=state.attitude.turned(Z_AXIS * draw.uniform(-0.035, 0.035)))

    flight.fly(10, noisy)
    flight.set(target_heading_deg=180)
    banks = [flight.now.bank for _ in range(40) if flight.fly(0.3, noisy)]
    assert all(bank * banks[-1] > 0 for bank in banks if abs(bank) > 3)
    assert abs(banks[-1]) > 10


@EACH_SHIP_CONTROLLER
def test_a_ship_does_not_drive_on_into_a_dock_that_is_slow_to_lock(controller):
    case = docking_case("docking_faults", faults=Faults(jammed_for_s=4))
    docking = Docking(case, controller=controller).dock()
    assert min(world.contact.height for world in docking.ticks()) > 0
    assert docking.score().faults == []


@EACH_SHIP_CONTROLLER
def test_a_ship_just_behind_the_face_does_not_go_round(controller):
    docking = Docking(docking_case("docking_faults", "just_behind_the_face"), controller=controller)
    assert max(world.contact.gap for world in docking.dock().ticks()) < 6
    assert docking.score().outcome == "docked"


@EACH_SHIP_CONTROLLER
def test_at_top_speed_and_1000_km_out_a_ship_neither_overshoots_nor_misses(controller):
    case, far = docking_case(gravity=ZERO), Vec3(6e5, -6e5, 6e5)
    start = Motion(far + Vec3(0, 0, 1200), Vec3(0, 0, -100), case.start.attitude, ZERO)
    case = case._replace(start=start, dock=case.dock._replace(position=far))
    docking = Docking(case, controller=controller, speed_setting=3).dock()
    assert min(world.contact.height for world in docking.ticks()) > 0
    score = docking.score()
    assert score.faults == []
    assert score.lateral_miss_m < 0.3
