from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samp_se_autopilot.docking.observer import Observer
from samp_se_autopilot.docking.state import ShipCommand
from samp_se_autopilot.geometry import ZERO, Vec3
from samp_se_autopilot.sim.docking_faults import ROUGH, Faults, ThrusterLoss
from samp_se_autopilot.sim.docking_world import DockingWorld
from support.docking import docking_case
from support.strategies import vectors

THROTTLE = Vec3(0.5, -0.5, 0.5)


def watch(faults, seconds):
    """Fires three groups while turning. Returns the world, and each belief with its truth."""
    world, observer = DockingWorld(docking_case(faults=faults)), Observer()
    beliefs, truths = [], {}
    while world.time < seconds:
        truths[world.tick] = world.body.motion
        if state := world.report():
            ahead = observer.foresee(state)
            command = ShipCommand(ahead.acting_tick, True, THROTTLE, Vec3(0.1, 0.2, 0.3))
            world.command(command)
            observer.record(command, state.tick)
            beliefs.append(ahead)
        world.advance()
    return world, [
        (each, truths[each.acting_tick]) for each in beliefs if each.acting_tick in truths
    ]


def accelerations(ship):
    return (*ship.thrust_positive / ship.mass, *ship.thrust_negative / ship.mass)


def test_with_true_figures_the_prediction_is_exact_and_the_link_is_smooth():
    _, flown = watch(Faults(), 1)
    for belief, truth in flown:
        assert belief.motion.position == pytest.approx(truth.position, abs=1e-9)
    assert flown[-1][0].trust.roughness < 1e-6


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_on_a_rough_link_it_learns_the_delay_and_the_thrust_and_claims_no_more_than_is_there(seed):
    world, flown = watch(replace(ROUGH, seed=seed), 3)
    belief, truth = flown[-1]
    assert 10 <= belief.command_delay <= 14
    assert belief.trust.roughness == 1
    assert (belief.motion.position - truth.position).length() < 0.15

    sure = (*belief.trust.positive, *belief.trust.negative)
    groups = zip(accelerations(belief.ship), accelerations(world.case.ship), sure, strict=True)
    for index, (believed, true, share) in enumerate(groups):
        if index in (0, 2, 4):  # the three that were fired
            assert believed == pytest.approx(true, rel=0.02)
            assert share > 0.96
        else:
            assert believed * share < 1.12 * true


def test_a_thruster_that_fails_unreported_is_found_out_in_a_quarter_of_a_second():
    loss = ThrusterLoss(1.0, "+z", share=0.6, reported=False)
    world, flown = watch(Faults(thruster_losses=(loss,)), 1.3)
    assert accelerations(flown[-1][0].ship) == pytest.approx(
        accelerations(world.body.ship), rel=0.1
    )


@given(vectors(0.2), vectors(3), vectors(30), st.floats(0, 20), st.floats(0, 20))
def test_foreseeing_a_dock_in_two_steps_is_the_same_as_in_one(spin, acceleration, velocity, a, b):
    dock = docking_case().dock._replace(spin=spin, acceleration=acceleration, velocity=velocity)
    assert dock.after(a).after(b).position == pytest.approx(dock.after(a + b).position, abs=1e-3)
    rate = (dock.after(a + 1e-3).position - dock.after(a - 1e-3).position) / 2e-3
    assert rate == pytest.approx(dock.after(a).velocity, abs=1e-2)


def test_a_docks_acceleration_is_worked_out_from_its_velocity():
    observer, dock = Observer(), docking_case("turning_dock", "carrier_in_a_turn").dock
    for tick in range(30):
        truth = dock.after(tick / 60)
        followed = observer.follow(truth._replace(acceleration=ZERO), 1 / 60)
    assert followed.acceleration == pytest.approx(truth.acceleration, abs=1e-3)
