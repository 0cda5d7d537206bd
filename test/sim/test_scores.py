"""The scores must catch bad flying, or a clean result means nothing."""

from samp_se_autopilot.docking.goals import Code, Outcome
from samp_se_autopilot.docking.state import Motion
from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.geometry import IDENTITY, ZERO, Quat, Vec3
from samp_se_autopilot.sim.docking_score import DockingScorer
from samp_se_autopilot.sim.docking_world import DockingWorld
from samp_se_autopilot.sim.flight_case import Event, FlightCase
from samp_se_autopilot.sim.flight_run import fly
from support.docking import docking_case


def coast(face, velocity, seconds, attitude=IDENTITY):
    case = docking_case(gravity=ZERO, dampeners=False)
    position = face - attitude.rotate(case.connector.position)
    world = DockingWorld(case._replace(start=Motion(position, velocity, attitude, ZERO)))
    scorer = DockingScorer(world)
    for _ in range(round(seconds * 60)):
        scorer.observe()
        world.advance()
    return scorer.score(Outcome(Code.SUCCEEDED, ""))


def test_a_gentle_straight_arrival_is_clean():
    assert coast(Vec3(0, 0, 4), Vec3(0, 0, -1), 3.6).faults == []


def test_ramming_the_dock_is_a_crash():
    score = coast(Vec3(0, 0, 4), Vec3(0, 0, -3), 1.2)
    assert (score.outcome, score.contact_speed_mps) == ("crashed", 3)


def test_flying_into_the_station_is_a_crash():
    assert coast(Vec3(15, 0, -5), Vec3(-1, 0, 0), 6).faults == ["crashed", "inside_station"]


def test_arriving_from_the_side_or_tilted_is_not_clean():
    assert coast(Vec3(4, 0, 0.4), Vec3(-1, 0, 0), 4).faults == ["outside_funnel"]
    tilted = Quat.from_euler(0.25, 0, 0)
    assert coast(Vec3(0, 0, 4), Vec3(0, 0, -1), 3.6, tilted).faults == ["outside_funnel"]


def test_a_plane_that_hits_the_ground_has_crashed():
    assert fly(FlightCase(altitude_m=50, throttle=-1), AutopilotSettings()).outcome == "crashed"


def test_a_plane_that_never_arrives_has_not_finished():
    score = fly(FlightCase(climb_m=400, duration_s=12), AutopilotSettings())
    assert (score.outcome, score.finished) == ("unsettled", False)


def test_a_step_through_the_ceiling_is_refused_with_the_reason():
    score = fly(FlightCase(climb_m=600, duration_s=2), AutopilotSettings())
    assert (score.outcome, score.finished) == ("refused", False)
    assert "above the ceiling of 800 m" in score.message


def test_a_scripted_case_is_scored_against_what_its_events_set():
    def outcome(seconds, **parameters):
        case = FlightCase(duration_s=seconds, events=(Event(0, autopilot=parameters),))
        return fly(case, AutopilotSettings()).outcome

    assert outcome(5, target_altitude="400") == "unsettled"
    assert outcome(20, target_altitude="400") == "settled"
    assert outcome(5, lateral_mode="route", route="3000 0 300") == "unsettled"
    assert outcome(45, lateral_mode="route", route="3000 0 300") == "settled"


def test_a_failing_controller_is_not_given_its_stand_ins_score():
    assert fly(FlightCase(), AutopilotSettings(controller="raises")).outcome == "failed"
