import math

import pytest
from visualization_msgs.msg import Marker

from samp_se_autopilot.display.markers import transform_to_ros
from samp_se_autopilot.display.plane import Plane
from samp_se_autopilot.display.scene import NEAR
from samp_se_autopilot.display.settings import VisualizerSettings
from samp_se_autopilot.display.trail import MOST_POINTS
from samp_se_autopilot.display.vehicle import NO_FIX
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.messages.common import stamp_from_ros, vector_from_ros
from samp_se_autopilot.messages.flight import flight_status_to_ros
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.topics import AUTOPILOT_STATUS, ODOMETRY
from support.display import Screen, odometry, texts

STATUS = FlightStatus(Mode.FLYING, "", "classic", 400.0, 0.0, "compass")


def play(screen, start, end, rate=1.0, namespaces=("",), **state):
    """Twenty pictures to the real second."""
    for frame in range(round((end - start) / rate * 20) + 1):
        for namespace in namespaces:
            screen.hear(ODOMETRY, odometry(start + frame * rate / 20, **state), namespace)
        screen.advance()
    return screen.draw()


def trail_length(screen):
    places = [place for each in screen.layer("trail") for place in screen.places(each)]
    return (places[-1] - places[0]).length() if places else 0.0


@pytest.mark.parametrize("rate", [0.5, 3, 100])
def test_the_trail_goes_back_a_minute_of_flight_at_any_rate(rate):
    screen = play(Screen(), 1, 101, rate)
    assert trail_length(screen) == pytest.approx(60 * 50, abs=max(30, 3 * rate))
    assert len(screen.layer("trail")[0].points) <= MOST_POINTS + 1


def test_there_need_be_no_trail():
    assert "trail" not in play(Screen(trail_duration=0), 1, 5).layers


@pytest.mark.parametrize("seek_to", [1, 9.5, 15], ids=["loop", "back", "forward"])
def test_a_jump_in_time_starts_a_new_trail(seek_to):
    screen = play(play(Screen(), 1, 10), seek_to, seek_to + 2)
    assert trail_length(screen) == pytest.approx(100)


def test_so_does_a_respawn():
    screen = play(Screen(), 1, 10)
    screen.hear(ODOMETRY, odometry(10.05, Vec3(-900, 0, 300)))
    assert trail_length(screen.draw()) == 0


def test_states_with_no_stamp_leave_a_trail():
    screen = Screen()
    for frame in range(41):
        screen.hear(ODOMETRY, odometry(0, Vec3(2.5 * frame, 0, 300)))
        screen.advance()
    assert trail_length(screen.draw()) == pytest.approx(100)


def test_a_pause_loses_nothing_but_a_controller_that_falls_silent_is_forgotten():
    screen = play(Screen(), 1, 3)
    screen.hear(AUTOPILOT_STATUS, flight_status_to_ros(STATUS, 0))
    screen.draw().draw(seconds=600)
    assert "altitude" in play(screen, 3, 4).layers
    assert trail_length(screen) == pytest.approx(150)
    assert "altitude" not in play(screen, 4, 8).layers
    assert "no autopilot" in texts(screen.layer("mode"))


def test_the_picture_is_the_same_a_thousand_kilometres_out():
    def drawn(offset):
        screen = Screen()
        for frame in range(200):
            here = offset + Vec3(2.5 * frame, 20 * math.sin(frame / 30), 300)
            screen.hear(ODOMETRY, odometry(1 + frame / 20, here))
            screen.hear(AUTOPILOT_STATUS, flight_status_to_ros(STATUS, 0))
            screen.advance()
        centre, markers = here, screen.draw().shown.values()
        # float32 is good to half a millimetre within this reach.
        near = [each for each in markers if each.ns != "ground"]
        points = [point for each in near for point in (each.pose.position, *each.points)]
        assert max(vector_from_ros(each).length() for each in points) < 8000
        return [place - centre for each in markers for place in screen.places(each)]

    pairs = zip(drawn(Vec3(0, 0, 0)), drawn(Vec3(1e6, -1e6, 0)), strict=True)
    assert max((home - far).length() for home, far in pairs) < 1e-4


def test_a_long_flight_keeps_the_end_of_its_trail_precise():
    screen = play(Screen(), 1, 2001, rate=100)
    (trail,) = screen.layer("trail")
    assert vector_from_ros(trail.pose.position).length() <= 5000
    assert screen.places(trail)[0].x == pytest.approx((2001 - 55) * 50)


def test_the_view_swings_smoothly_round_to_the_track():
    screen = play(Screen(), 1, 2, position=Vec3(0, 0, 300))
    north = {"position": Vec3(0, 0, 300), "velocity": Vec3(0, 50, 0)}
    assert 0 < play(screen, 2, 2.2, **north).scene.view.forward.y < 0.3
    assert play(screen, 2.2, 12, **north).scene.view.forward.y > 0.999


def test_it_follows_the_first_vehicle_until_another_is_named():
    names = "/pilot_10", "/pilot_2"
    screen = play(Screen(namespaces=names), 1, 2, namespaces=names)
    assert texts(screen.layer("mode")).startswith("pilot_2,")
    assert texts(screen.layer("others")) == "pilot_10"

    screen.scene.enrol(dict.fromkeys((*names, "/pilot_1"), Plane))  # a newcomer takes no camera
    assert play(screen, 2, 3, 1, (*names, "/pilot_1")).scene.followed.namespace == "/pilot_2"
    for follow, followed in (("pilot_10", 10), ("/pilot_1/", 1), ("pilot_77", 2)):
        screen.settings = VisualizerSettings(follow=follow)
        assert screen.draw().scene.followed.namespace == f"/pilot_{followed}"
    with pytest.raises(InputError, match="follow must be a vehicle's namespace"):
        VisualizerSettings(follow="pilot 3")


def test_a_vehicle_that_falls_silent_in_a_bag_is_forgotten_and_can_come_back():
    screen = play(Screen(namespaces=("/a", "/b")), 1, 2, namespaces=("/a", "/b"))
    play(screen, 2, 6, namespaces=("/b",))
    assert (screen.scene.followed.namespace, screen.layer("others")) == ("/b", [])
    assert play(screen, 1, 2, namespaces=("/a", "/b")).layer("others")


def test_it_says_when_there_is_no_vehicle_and_keeps_the_last_picture():
    screen = Screen().draw()
    assert texts(screen.shown.values()) == "waiting for a vehicle in /"
    play(screen, 1, 2).scene.enrol({})
    assert {"vehicle", "trail", "gone"} <= screen.draw().layers
    assert "waiting" not in screen.layers


def test_a_crowd_is_drawn_within_a_bound():
    names = [f"/pilot_{number}" for number in range(50)]
    screen = play(Screen(namespaces=names), 1, 61, rate=10, namespaces=names)
    assert len(screen.layer("others", Marker.TRIANGLE_LIST)) == 49
    assert len(screen.layer("others", Marker.TEXT_VIEW_FACING)) == NEAR
    assert sum(len(each.points) for each in screen.shown.values()) < 4000


@pytest.mark.parametrize(
    ("state_s", "clock_s", "expected_s"),
    [(99.98, 100, 99.98), (3, 100, 100), (300, 100, 100), (0, 100, 100), (7, 0, 7)],
    ids=["live", "bag", "fast", "unstamped", "before the first clock"],
)
def test_frames_are_stamped_so_that_tf_takes_them(state_s, clock_s, expected_s):
    fix = NO_FIX._replace(stamp_ns=round(state_s * 1e9))
    transform = transform_to_ros(fix, "base_link", round(clock_s * 1e9))
    assert stamp_from_ros(transform.header.stamp) == round(expected_s * 1e9)
