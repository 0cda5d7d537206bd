"""What every docking controller must do."""

import math

import pytest

from samp_se_autopilot.docking.controller import CONTROLLERS
from samp_se_autopilot.docking.goals import Code
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import ConnectorStatus, Motion
from samp_se_autopilot.geometry import ZERO, Quat, Vec3
from samp_se_autopilot.sim.docking_run import dock
from samp_se_autopilot.sim.random_cases import FACES, random_case
from samp_se_autopilot.sim.scenarios import load_cases
from support.docking import Docking, docking_case

pytestmark = pytest.mark.parametrize("name", CONTROLLERS.built_in)


@pytest.mark.parametrize("case", load_cases("docking_hard")[::2], ids=lambda case: case.id)
def test_banked_starts_fast_docks_and_far_docks_are_clean(name, case):
    assert dock(case, DockingSettings(controller=name)).faults == []


@pytest.mark.parametrize("seed", range(5000, 5010))
def test_a_ship_never_seen_before_docks_cleanly(name, seed):
    assert dock(random_case(seed), DockingSettings(controller=name)).faults == []


@pytest.mark.parametrize("face", FACES)
def test_a_connector_on_any_face_and_far_off_centre_docks_from_exactly_reversed(name, face):
    case = docking_case(gravity=ZERO)
    mounting = Quat.facing(face, face.perpendicular())
    connector = case.connector._replace(
        position=face * 2 + face.perpendicular() * 5, orientation=mounting
    )
    start = Motion(Vec3(0, 0, 40), ZERO, Quat.between(face, case.dock.axis), ZERO)
    rows = []
    case = case._replace(connector=connector, start=start)
    score = dock(case, DockingSettings(controller=name), rows.append)
    assert score.faults == []
    assert score.lateral_miss_m < 0.3
    assert sum(math.hypot(*row[11:14]) for row in rows) / 60 < 2 * math.pi


@pytest.mark.parametrize("scale", [0.1, 1, 10])
def test_thrust_to_mass_may_vary_a_hundredfold_on_a_slow_link(name, scale):
    case = docking_case(gravity=ZERO, delay_ticks=6)
    positive, negative = case.ship.thrust_positive * scale, case.ship.thrust_negative * scale
    ship = case.ship._replace(thrust_positive=positive, thrust_negative=negative)
    score = dock(case._replace(ship=ship), DockingSettings(controller=name))
    assert score.faults == []
    assert score.time_s < 50


def test_top_speed_is_kept(name):
    score = dock(docking_case(), DockingSettings(controller=name, top_speed=7))
    assert score.faults == []
    assert 6.5 < score.peak_speed_mps < 7.1


def test_told_connectable_early_it_stops_pushing(name):
    def early(state):
        if docking.world.contact.gap > 1.1:
            return state
        (connector,) = state.connectors
        return state._replace(connectors=(connector._replace(status=ConnectorStatus.CONNECTABLE),))

    case = docking_case()
    case = case._replace(model=type(case.model)(capture_distance_m=0.1))
    docking = Docking(case, controller=name).dock()
    while docking.world.contact.gap > 1.1:
        docking.tick(early)
    docking.fly(2, early)
    assert docking.world.contact.speed < 0.05
    assert docking.world.contact.height > 0.2
    docking.world.status = ConnectorStatus.CONNECTED
    assert docking.finish().code == Code.SUCCEEDED
