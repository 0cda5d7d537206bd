import pytest

from samp_se_autopilot.flight.navigation import Runway, load_charts
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.sim.flight_case import FlightCase
from support.flight import Flight

HEAD = "format: flight-navigation/1\n"


def saved(tmp_path, text):
    (tmp_path / "mine.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return str(tmp_path / "mine.yaml")


def test_a_users_file_as_people_type_it_adds_to_the_shipped_one(tmp_path):
    text = "Runways: {Farm: {Threshold: [1e3, 0, 20], heading_deg: 045}}\nroutes: {09: [[1, 2, 3]]}"
    charts = load_charts(saved(tmp_path, HEAD + text))
    assert charts.runway(" FARM") == Runway(Vec3(1000, 0, 20), 45, 3)
    assert charts.route("09") == (Vec3(1, 2, 3),)
    assert charts.runway("easter_bay").threshold == (-1127.5, 365.5, 13.2)


def test_a_users_runway_is_flown(tmp_path):
    text = "runways: {hill: {threshold: [200, 3000, 150], heading_deg: 0, glide_slope_deg: 5}}"
    mine = {"navigation_file": saved(tmp_path, HEAD + text), "runway": "hill"}
    flight = Flight(FlightCase(aircraft="hydra"), lateral_mode="approach", **mine)
    flight.watch(60, until=lambda: not flight.autopilot.settings.engaged)
    assert flight.plane.position.x == pytest.approx(200, abs=2)
    assert flight.plane.position.z == pytest.approx(180, abs=2)
    assert flight.plane.position.y == pytest.approx(3000 - 343, abs=15)


@pytest.mark.parametrize("typed", ["1 -2 3;4 5 6", " 1, -2, 3.0 ; 4,5,6e0; ", "+1 −2 3; 4\t5 6"])
def test_waypoints_are_read_as_people_type_them(typed):
    assert load_charts("").route(typed) == ((1, -2, 3), (4, 5, 6))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "route must be grand_tour, or waypoints"),
        ("tour", "not 'tour'"),
        ("1 2", r"route\[0\] must be a list \[x, y, z\]"),
        ("1,5 2 3", r"route\[0\] must be a list"),
        ("1 2 3; 4 nan 6", r"route\[1\]\[1\] must be a number"),
        ("1 2 3; 1 2 50", r"route\[1\] is at the same place"),
        ("1 2 3;" * 1001, "1 to 1000 waypoints, not 1001"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_in_a_route_is_named(typed, cause):
    with pytest.raises(InputError, match=cause):
        load_charts("").route(typed)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("runways: {}", "missing format"),
        (HEAD + "runways: {a: {threshold: [0, 0, 0]}}", "runways.a: missing heading_deg"),
        (HEAD + "runways: {a: {threshold: [0, 0], heading_deg: 1}}", "threshold must be a list"),
        (HEAD + "routes: {a: []}", "routes.a must have 1 to 1000 waypoints"),
        (HEAD + "routes: {a: [[1, 2, 3]], A: [[1, 2, 3]]}", "a is given twice"),
    ],
)
def test_a_mistake_in_a_file_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"mine.yaml: .*{cause}"):
        load_charts(saved(tmp_path, text))
