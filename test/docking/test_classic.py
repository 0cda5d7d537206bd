import math

import pytest

from samp_se_autopilot.docking.goals import Code
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import Motion, Phase
from samp_se_autopilot.geometry import IDENTITY, ZERO, Quat, Vec3
from samp_se_autopilot.sim.docking_run import dock
from samp_se_autopilot.sim.originals import original_times
from samp_se_autopilot.sim.scenarios import load_cases
from support.docking import Docking, docking_case

BENCHMARK = load_cases("docking")
ORIGINAL = original_times(BENCHMARK, speed_setting=2)


def classic(**settings):
    return DockingSettings(controller="classic", **settings)


def starting(face, velocity=ZERO):
    case = docking_case()
    return case._replace(start=Motion(face - case.connector.position, velocity, IDENTITY, ZERO))


@pytest.mark.parametrize("case", BENCHMARK[::3], ids=lambda case: case.id)
def test_a_benchmark_case_is_clean_and_no_slower_than_the_original(case):
    score = dock(case, classic())
    assert score.faults == []
    assert score.time_to_lock_s <= ORIGINAL[case.id]


def test_the_four_phases_come_in_order():
    docking = Docking(docking_case(), controller="classic").dock()
    docking.finish()
    flown = [Phase.ALIGNMENT, Phase.CORRECTION, Phase.WAYPOINT, Phase.LANDING]
    assert docking.phases == [*flown, Phase.IDLE]


def test_the_phase_is_worked_out_afresh_when_the_ship_is_knocked_away():
    docking = Docking(docking_case(), controller="classic").dock()
    while Phase.LANDING not in docking.phases:
        docking.tick()
    body = docking.world.body
    for _ in range(10):  # all at once would be taken for a wrong position
        position = body.motion.position + Vec3(6, 0, -4.4)
        body.motion = body.motion._replace(position=position, attitude=Quat.from_euler(1, 0, 0))
        docking.tick()
    docking.phases.clear()
    assert docking.finish().code == Code.SUCCEEDED
    assert docking.phases[:2] == [Phase.ALIGNMENT, Phase.CORRECTION]


def test_each_speed_setting_is_clean_and_faster_than_the_last():
    scores = [dock(docking_case(), classic(speed_setting=setting)) for setting in (1, 2, 3)]
    assert not any(score.faults for score in scores)
    assert scores[0].time_s > scores[1].time_s > scores[2].time_s
    assert scores[0].peak_speed_mps <= 10.05


def test_a_few_centimetres_behind_the_face_is_no_reason_to_go_around():
    docking = Docking(starting(Vec3(0.7, 0, -0.05)), controller="classic").dock()
    assert docking.finish().code == Code.SUCCEEDED
    assert docking.phases == [Phase.LANDING, Phase.IDLE]


def test_a_landing_that_is_drifting_wide_slows_until_it_is_not():
    straight = dock(starting(Vec3(0, 0, 6)), classic())
    drifting = dock(starting(Vec3(0, 0, 6), Vec3(5, 0, -3)), classic())
    assert drifting.faults == []
    assert drifting.lateral_miss_m < 0.3
    assert drifting.time_s > straight.time_s


def test_from_straight_behind_it_leaves_sideways_and_never_comes_through_the_dock():
    docking = Docking(starting(Vec3(0, 0, -30)), controller="classic").dock()
    while docking.planner.goal:
        docking.tick()
        contact = docking.world.contact
        assert contact.lateral > 10 or not -29 < contact.height < -0.1
    assert docking.outcomes[-1].code == Code.SUCCEEDED


def test_with_a_level_connector_in_gravity_it_turns_round_without_falling():
    case = docking_case("docking", "M18")  # a miner, which can hover only upright
    facing_away = Quat.facing(-case.dock.axis, Vec3(0, 0, 1))
    start = Motion(case.dock.axis * 50, ZERO, facing_away, ZERO)
    docking = Docking(case._replace(start=start), controller="classic").dock()
    while docking.planner.goal:
        docking.tick()
        motion = docking.world.body.motion
        assert abs(motion.position.z) < 0.2
        assert abs(motion.attitude.euler()[0]) < math.radians(2)
    assert docking.outcomes[-1].code == Code.SUCCEEDED
