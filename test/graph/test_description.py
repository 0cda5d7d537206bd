import pytest

from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.settings import InputError


def with_file(tmp_path, text, **arguments):
    (tmp_path / "params.yaml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return describe("flight", {"params_file": str(tmp_path / "params.yaml"), **arguments})


def test_by_default_the_plane_is_engaged_at_300_m_northbound_in_still_air_on_localhost():
    graph = describe("flight", {})
    wanted = {"engaged": True, "target_altitude": 300.0, "target_heading_deg": 0.0}
    assert graph.nodes["autopilot"] == wanted
    assert graph.nodes["turbulence"] == {"strength": 0.0}
    assert graph.environment["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "LOCALHOST"


def test_each_machine_can_start_its_own_part():
    parts = [describe("flight", {"driver": "samp", "part": p}) for p in ("driver", "controllers")]
    assert [list(each.nodes) for each in parts] == [["samp_bridge"], ["autopilot", "turbulence"]]
    assert parts[1].options("autopilot") == ["--fleet"]


def test_the_wind_comes_from_the_arguments_or_the_scenario():
    graph = describe("flight", {"turbulence": "Moderate", "wind_speed": "12"})
    assert graph.nodes["turbulence"] == {"strength": "moderate", "wind_speed": 12}
    graph = describe("flight", {"scenario": "rough_air"})
    assert graph.nodes["turbulence"] == {"strength": "light", "seed": 7}


def test_the_first_target_is_the_planes_own_heading_in_either_convention(tmp_path):
    text = "/**: {ros__parameters: {heading_deg: 90, heading_convention: gta}}"
    assert with_file(tmp_path, text).nodes["autopilot"]["target_heading_deg"] == 270


def test_a_ship_sets_off_by_itself_only_in_a_scenario_that_was_asked_for():
    assert not describe("docking", {}).nodes["ship_sim"]["autostart"]
    assert describe("docking", {"scenario": "moving_dock"}).nodes["ship_sim"]["autostart"]


def test_an_argument_beats_the_users_file_which_beats_the_defaults(tmp_path):
    text = """
/**:
  ros__parameters: {use_sim_time: true, strength: 2}
autopilot:
  ros__parameters:
    target_altitude: 1e2
    target_heading_deg: 045
    classic: {max_roll_deg: 20}
/other/autopilot:
  ros__parameters: {min_speed: 1}
"""
    graph = with_file(tmp_path, text, namespace="fleet/one", target_altitude="500")
    assert graph.nodes["autopilot"] == {
        "engaged": True,
        "use_sim_time": True,
        "target_altitude": 500.0,
        "target_heading_deg": 45.0,
        "classic.max_roll_deg": 20.0,
    }
    assert graph.nodes["turbulence"]["strength"] == 2
    assert graph.nodes["plane_sim"]["body_frame"] == "fleet/one/base_link"
    assert with_file(tmp_path, text, turbulence="off").nodes["turbulence"]["strength"] == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("autopilot: {ros__parameters: {altitude: 5}}", "no parameter 'altitude'.*target_altitude"),
        ("autopilot: {ros__parameters: {min_speed: fast}}", "min_speed must be a number"),
        ("autopilot: {target_altitude: 5}", "not under a node's name and ros__parameters"),
        ("autopliot: {ros__parameters: {engaged: true}}", "no section is for a node of this graph"),
    ],
)
def test_a_mistake_in_the_file_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"params.yaml: .*{cause}"):
        with_file(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("aircraft", "747", "aircraft must be dodo"),
        ("controler", "classic", "no argument 'controler'; there are .*controller"),
        ("target_altitude", "900", "above the ceiling of 800 m"),
        ("navigation_file", "nowhere.yaml", "nowhere.yaml: No such file"),
        ("turbulence", "wild", "or light, moderate or severe"),
        ("discovery", "all", "localhost or subnet"),
        ("namespace", "my plane", "namespace must be"),
        ("scenario", "landing_pad", "does not hold flight cases"),
        ("scenario", "nowhere.yaml", "no such file"),
        ("params_file", "nowhere.yaml", "No such file"),
    ],
)
def test_a_mistake_in_an_argument_is_refused(name, value, cause):
    with pytest.raises(InputError, match=cause):
        describe("flight", {name: value})


def test_a_game_gets_a_bridge_and_fleets_and_no_plane_starts_engaged(tmp_path):
    graph = describe("flight", {"driver": "SAMP", "port": "9000", "turbulence": "on"})
    assert graph.nodes == {
        "samp_bridge": {"port": 9000},
        "autopilot": {},
        "turbulence": {"strength": 1},
    }
    assert [graph.options(node) for node in graph.nodes] == [[], ["--fleet"], ["--fleet"]]
    with pytest.raises(InputError, match="engaged cannot be set at start"):
        with_file(tmp_path, "autopilot: {ros__parameters: {engaged: true}}", driver="samp")
    with pytest.raises(InputError, match="aircraft means nothing to samp_bridge"):
        describe("flight", {"driver": "samp", "aircraft": "dodo"})
    with pytest.raises(InputError, match="driver must be sim or space_engineers"):
        describe("docking", {"driver": "samp"})
