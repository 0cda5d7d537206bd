"""NaN in each input, and controllers that raise or answer with it."""

import math

import pytest

from samp_se_autopilot.action import Dock
from samp_se_autopilot.docking.classic import ClassicDocking
from samp_se_autopilot.docking.goals import Code
from samp_se_autopilot.docking.optimal.controller import OptimalDocking
from samp_se_autopilot.docking.state import Guidance, Phase
from samp_se_autopilot.flight.controller import CONTROLLERS
from samp_se_autopilot.flight.state import Controls, Steering
from samp_se_autopilot.geometry import ZERO, Vec3, is_finite
from samp_se_autopilot.messages.docking import ship_state_from_ros, ship_state_to_ros
from samp_se_autopilot.msg import DockingStatus, Outcome
from support.docking import Docking, docking_case
from support.flight import Flight

NAN = Vec3(math.nan, 0.0, 0.0)
EACH_FAILURE = pytest.mark.parametrize("failure", ["raises", "NaN", "None"])


def spoilt(value, number):
    """Every copy of a nested tuple that has one of its floats replaced."""
    if isinstance(value, float):
        yield number
    elif isinstance(value, tuple):
        make = getattr(value, "_make", tuple)
        for index, item in enumerate(value):
            for part in spoilt(item, number):
                yield make((*value[:index], part, *value[index + 1 :]))


def break_down(monkeypatch, controller, failure, nan_answer):
    def step(*_):
        if failure == "raises":
            raise RuntimeError("broken on purpose")
        return nan_answer if failure == "NaN" else None

    monkeypatch.setattr(controller, "step", step)


@pytest.mark.parametrize("number", [math.nan, math.inf])
@pytest.mark.parametrize("controller", CONTROLLERS.built_in)
def test_no_number_of_a_planes_state_gets_in_unless_it_is_finite(controller, number):
    def with_bad_copies(state):
        for bad in spoilt(state, number):
            assert flight.answer(bad) is None
        return state

    flight, twin = (Flight(controller=controller, target_altitude=350) for _ in range(2))
    assert flight.fly(3, with_bad_copies) == twin.fly(3)
    assert flight.autopilot.watch.rejected == 10 * len(flight.commands)


@pytest.mark.parametrize("axis", ["elevator", "aileron", "rudder", "throttle"])
def test_a_stick_that_is_not_a_number_moves_nothing(axis):
    flight, twin = Flight(target_altitude=350), Flight(target_altitude=350)

    def with_a_bad_stick(state):
        flight.world.reported_controls = Controls(**{axis: math.nan})
        return state

    assert flight.fly(3, with_a_bad_stick) == twin.fly(3)


@pytest.mark.parametrize("controller", ["classic", "optimal"])
def test_no_number_of_a_ships_state_gets_in_if_it_is_nan(controller):
    def with_bad_copies(state):
        for each in spoilt(state, math.nan):
            bad = ship_state_from_ros(ship_state_to_ros(each, "map"))
            if "nan" in repr(bad):  # not every field is sent
                docking.planner.step(bad, docking.world.time)
        return state

    case = docking_case("obstacles")
    docking, twin = (Docking(case, controller=controller).dock() for _ in range(2))
    docking.fly(0.05, with_bad_copies)
    docking.fly(0.15)
    twin.fly(0.2)
    assert docking.planner.watch.rejected > 3 * 70
    assert docking.commands == twin.commands


@EACH_FAILURE
def test_a_planes_controller_is_replaced_and_if_that_fails_it_is_released(monkeypatch, failure):
    flight = Flight(target_altitude=400, target_heading_deg=90)
    flight.fly(3)
    break_down(monkeypatch, CONTROLLERS.load("predictive"), failure, Steering(NAN))
    assert len(flight.fly(1)) == 30
    assert flight.status.controller == "classic"

    break_down(monkeypatch, CONTROLLERS.load("classic"), failure, Steering(NAN))
    assert flight.fly(1) == []
    assert flight.status.summary.startswith("disengaged: controller classic failed")
    assert is_finite(*flight.commands)


@EACH_FAILURE
def test_a_ships_controller_is_replaced_and_if_that_fails_it_is_released(monkeypatch, failure):
    docking, answer = Docking(docking_case()).dock(), Guidance(Phase.LANDING, NAN, ZERO, ZERO)
    docking.fly(0.5)
    break_down(monkeypatch, OptimalDocking, failure, answer)
    docking.fly(0.5)
    assert [each.active for each in docking.commands] == [True] * 60
    assert docking.planner.settings.controller == "classic"

    break_down(monkeypatch, ClassicDocking, failure, answer)
    docking.fly(2 / 60)
    assert docking.world.in_force is None
    assert docking.outcomes[-1].code == Code.CONTROLLER_FAILED
    assert all(is_finite(each.throttle, each.rates) for each in docking.commands)


@pytest.mark.usefixtures("with_plugins")
def test_the_planner_outlives_a_controller_that_raises_and_one_that_answers_nan(ros):
    status = ros.listen(DockingStatus, "docking_planner/status", latched=True)
    ros.start("docking_planner", controller="raises")
    ros.start("ship_sim")
    ros.until(lambda: status and status[-1].ready)
    goal = ros.send_goal(Dock, "dock", name="home")
    ros.until(lambda: "raises failed" in status[-1].reason)
    assert ros.set("docking_planner", controller="not_a_number").successful
    ros.until(lambda: "not finite" in status[-1].reason)
    assert ros.get("docking_planner", "controller") == "classic"
    ros.result(goal.cancel_goal_async())
    assert ros.outcome(goal).code == Outcome.CANCELED
