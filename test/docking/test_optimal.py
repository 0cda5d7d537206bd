import math
from concurrent.futures import Future
from dataclasses import replace

import pytest

from samp_se_autopilot.bench.clutter import cluttered
from samp_se_autopilot.docking.cuboid import Cuboid
from samp_se_autopilot.docking.goals import Code
from samp_se_autopilot.docking.optimal import planning
from samp_se_autopilot.docking.optimal.controller import solve_now
from samp_se_autopilot.docking.optimal.dynamics import THRUST
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.docking.state import MAX_OBSTACLES, Box, Obstacle, Phase
from samp_se_autopilot.geometry import Z_AXIS, Vec3
from samp_se_autopilot.sim.conditions import under
from samp_se_autopilot.sim.docking_run import dock
from samp_se_autopilot.sim.originals import original_times, speed_up
from samp_se_autopilot.sim.random_cases import random_case
from samp_se_autopilot.sim.scenarios import load_cases
from support.docking import Docking, docking_case

BENCHMARK = load_cases("docking")


def race(cases, conditions=()):
    scores = [dock(under(conditions, case), DockingSettings()) for case in cases]
    return scores, speed_up({score.id: score.time_s for score in scores}, original_times(cases))


def on_plan(case, **parameters):
    docking = Docking(case, **parameters).dock()
    docking.fly(1.5)
    assert docking.planner.progress.on_plan
    return docking


def test_by_default_the_benchmark_is_clean_and_over_twice_as_fast_as_the_original():
    scores, times_faster = race(BENCHMARK)
    assert [score.id for score in scores if score.faults] == []
    assert times_faster >= 2.2


def test_with_wrong_figures_on_a_bad_link_it_docks_gently_and_stays_fast():
    scores, times_faster = race(BENCHMARK[::5], ["faults"])
    assert [score.outcome for score in scores] == ["docked"] * len(scores)
    assert times_faster >= race(BENCHMARK[::5])[1] * 1.8 / 2.3  # a sample is held to its own pace


def test_keeping_the_hull_clear_of_a_station_is_clean_and_stays_fast():
    scores, times_faster = race(BENCHMARK[1::5], ["station"])
    assert [score.id for score in scores if score.faults] == []
    assert times_faster >= 2.0


@pytest.mark.parametrize("seed", range(6000, 6008))
def test_an_unseen_ship_with_every_fault_docks(seed):
    assert dock(under(["faults"], random_case(seed)), DockingSettings()).outcome == "docked"


def test_a_second_run_gives_the_very_same_commands():
    runs = [Docking(under(["faults"], docking_case())).dock() for _ in range(2)]
    for run in runs:
        run.finish()
    assert runs[0].commands == runs[1].commands


def test_a_plan_takes_over_when_it_is_due_however_soon_it_was_ready():
    def slow(request):
        waiting.append((docking.world.tick + request.ticks - 1, request, Future()))
        return waiting[-1][2]

    waiting = []
    docking = Docking(docking_case(), slow).dock()
    for world in docking.ticks():
        if waiting and waiting[0][0] == world.tick:
            _, request, answer = waiting.pop()
            answer.set_result(planning.make_plan(request))
    prompt = Docking(docking_case()).dock()
    first = next(world.time for world in prompt.ticks() if prompt.planner.progress.on_plan)
    prompt.finish()
    assert docking.commands == prompt.commands
    assert first >= 0.3


def test_late_plans_are_counted_and_it_learns_to_ask_further_ahead():
    case = docking_case()
    docking = Docking(case._replace(faults=replace(case.faults, solver="late"))).dock()
    progress = [docking.planner.progress for _ in docking.ticks()]
    assert max(each.late_plans for each in progress) == 2
    assert any(each.on_plan for each in progress)
    assert docking.score().faults == []


def test_an_answer_that_the_model_does_not_bear_out_is_never_flown(monkeypatch):
    def boastful(problem, guess, planes):
        limits = problem.limits
        twice = limits._replace(positive=limits.positive * 2, negative=limits.negative * 2)
        found = solve(problem._replace(limits=twice), guess, planes)
        thrusts.append(abs(found.intervals[:, THRUST]).max() if found else 0)
        return found

    solve, thrusts = planning.solve, []
    monkeypatch.setattr(planning, "solve", boastful)
    docking = Docking(docking_case()).dock()
    for _ in range(90):
        docking.tick()
        assert not docking.planner.progress.on_plan
    assert max(thrusts) > 20


@pytest.mark.parametrize("setting", [1, 2, 3])
@pytest.mark.parametrize("name", ["M05", "M18", "M30", "M41"])
def test_it_holds_still_in_the_capture_zone_until_the_game_notices(name, setting):
    case = docking_case("docking", name)
    case = case._replace(model=replace(case.model, capture_every_ticks=240))
    docking = Docking(case, speed_setting=setting).dock()
    contacts = [world.contact for world in docking.ticks()]
    first = next(index for index, contact in enumerate(contacts) if contact.gap < 0.59)
    assert all(contact.gap < 0.59 and contact.height > 0.05 for contact in contacts[first:])
    assert all(contact.speed < 0.5 for contact in contacts[first + 90 :])
    assert docking.score().faults == []


def test_each_speed_setting_is_faster_than_the_last_and_the_phases_are_told():
    runs = [Docking(docking_case(), speed_setting=setting).dock() for setting in (1, 2, 3)]
    cinematic, usual, breakneck = (run.score() for run in runs)
    assert cinematic.time_s > usual.time_s > breakneck.time_s
    assert cinematic.peak_speed_mps <= 10.05
    assert runs[1].phases == [Phase.CORRECTION, Phase.WAYPOINT, Phase.LANDING, Phase.IDLE]


def test_knocked_towards_the_station_it_drops_its_plan_and_goes_around():
    docking = on_plan(docking_case("flip_and_burn"))
    while docking.world.contact.gap > 90:
        docking.tick()
    motion = docking.motion
    docking.world.body.motion = motion._replace(velocity=motion.velocity * 1.4)
    docking.fly(0.1)
    assert not docking.planner.progress.on_plan
    assert min(world.contact.height for world in docking.ticks()) < -10  # it passed by
    assert docking.score().outcome == "docked"


def test_an_obstacle_that_is_reported_late_is_flown_round():
    case = docking_case("flip_and_burn")
    docking = on_plan(case)
    rock = Obstacle(Box(case.start.position * 0.4, size=Vec3(30, 60, 60)))
    docking.world.case = case._replace(obstacles=(rock,))
    assert docking.score().faults == []


def test_the_obstacle_in_the_way_is_picked_out_from_as_many_as_can_be_reported():
    case = cluttered(BENCHMARK[34], MAX_OBSTACLES - 1)
    rock = Obstacle(Box((case.start.position + case.dock.position) / 2, size=Vec3(20, 20, 20)))
    case = case._replace(obstacles=(*case.obstacles, rock))
    classic, optimal = (dock(case, DockingSettings(controller=c)) for c in ("classic", "optimal"))
    assert classic.faults == optimal.faults == []
    assert optimal.time_s < 0.85 * classic.time_s  # so it was flown on a plan
    blind = DockingSettings(controller="classic", avoid_obstacles=False)
    assert "collision" in dock(case, blind).faults


def test_without_avoidance_the_same_obstacle_is_hit():
    case = docking_case("flip_and_burn")
    rock = Obstacle(Box(case.start.position * 0.4, size=Vec3(30, 60, 60)))
    score = dock(case._replace(obstacles=(rock,)), DockingSettings(avoid_obstacles=False))
    assert "collision" in score.faults


@pytest.mark.parametrize("solver", [solve_now, lambda _: Future()], ids=["solver", "no solver"])
def test_lowering_the_top_speed_in_flight_slows_the_ship(solver):
    docking = Docking(docking_case("docking", "M03"), solver).dock()
    docking.fly(6)
    assert docking.motion.velocity.length() > 60
    docking.set(top_speed=30)
    docking.fly(5.5)
    assert docking.motion.velocity.length() < 30.5


def test_swapped_for_classic_in_the_middle_of_a_burn_the_ship_still_comes_to_no_harm():
    docking = on_plan(docking_case("flip_and_burn"))
    docking.fly(3)
    docking.set(controller="classic")
    assert docking.score().outcome == "docked"


@pytest.mark.parametrize("controller", ["optimal", "classic"])
@pytest.mark.parametrize("name", ["M06", "M18"], ids=["pad", "level connector"])
@pytest.mark.parametrize(
    "ground",
    [
        lambda away: min(60, 0.4 * max(away - 100, 0)),
        lambda away: 40 * math.sin(math.pi * min(max(away - 100, 0) / 800, 1)) ** 2,
    ],
    ids=["plateau", "hill"],
)
def test_it_keeps_off_ground_that_it_sees_only_straight_below(controller, name, ground):
    def over_terrain(state):
        position = state.motion.position
        height = position.z + 8 - ground(math.hypot(position.x, position.y))
        clearances.append(
            height - Cuboid.carried(case.hull, position, state.motion.attitude).reach(Z_AXIS)
        )
        return state._replace(height_above_ground=height)

    clearances, case = [], docking_case("docking", name)
    start = case.start._replace(position=Vec3(-1000, 0, ground(1000) + 5))
    docking = Docking(case._replace(start=start), controller=controller).dock()
    assert docking.finish(over_terrain).code == Code.SUCCEEDED
    assert min(clearances) > 0.5
