import math

import pytest

from samp_se_autopilot.docking.state import ConnectorStatus, Latch, ShipCommand
from samp_se_autopilot.geometry import X_AXIS, Z_AXIS, Vec3
from samp_se_autopilot.sim.docking_world import DockingWorld
from samp_se_autopilot.sim.ship import RELEASED, Inputs, ShipBody
from support.data import DATA, read_trace, vector
from support.docking import docking_case


@pytest.mark.parametrize("case_id", ["M06", "M30", "M60"])
def test_the_physics_reproduces_a_reference_trace_to_a_micrometre(case_id):
    body = ShipBody(docking_case("docking", case_id))
    for row in read_trace(DATA / f"docking_traces/{case_id}_speed2.csv"):
        assert (body.motion.position - vector(row, "p")).length() < 1e-6
        throttles = vector(row, "u+"), vector(row, "u-")
        body.advance(Inputs(*throttles, vector(row, "rate_"), bool(row["rate_written"])))


def test_a_command_waits_for_its_tick():
    world = DockingWorld(docking_case())
    world.command(ShipCommand(5, True, X_AXIS))
    assert [world.advance().positive.x for _ in range(7)] == [0, 0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize("then", [None, Vec3(math.nan, 0, 0)], ids=["silence", "nan"])
def test_the_ship_is_released_half_a_second_after_the_last_good_command(then):
    world = DockingWorld(docking_case())
    world.command(ShipCommand(0, True, X_AXIS, Z_AXIS * 0.1))
    inputs = []
    for tick in range(1, 40):
        inputs.append(world.advance())
        if then:
            assert not world.command(ShipCommand(tick, True, then))
    assert not inputs[29].dampeners
    assert inputs[30] == Inputs(dampeners=True)


def test_a_released_ship_stops_turning_with_all_its_torque():
    case = docking_case()
    body = ShipBody(case)
    body.motion = body.motion._replace(rates=Z_AXIS * 1.5)
    for _ in range(math.ceil(60 * 1.5 * case.ship.inertia.z / case.ship.gyro_torque)):
        body.advance(RELEASED)
    assert body.motion.rates.length() < 1e-9


def test_a_connector_locks_only_when_it_is_connectable():
    world = DockingWorld(docking_case())
    world.command(ShipCommand(0, True, latch=Latch.LOCK, connector_id="connector"))
    world.advance()
    assert world.status == ConnectorStatus.UNCONNECTED
