import pytest

from samp_se_autopilot.settings import InputError
from samp_se_autopilot.sim.batch import run_case, settings_for
from samp_se_autopilot.sim.scenarios import load_cases
from support.data import ROOT

FLIGHT = "format: flight-cases/1\ncases:\n"
PAD = (ROOT / "config/scenarios/landing_pad.yaml").read_text()


def load(tmp_path, text):
    (tmp_path / "cases.yaml").write_text(text)
    return load_cases(str(tmp_path / "cases.yaml"))


@pytest.mark.parametrize("path", sorted(ROOT.glob("config/scenarios/*")), ids=lambda p: p.stem)
def test_every_shipped_scenario_finishes(path):
    for case in load_cases(str(path)):
        assert run_case(case, settings_for(case, {})).finished


def test_a_case_as_people_type_it_equals_a_tidy_one(tmp_path):
    tidy = "- {id: '007', aircraft: at-400, climb_m: 100.0, turn_left_deg: 45.0, gear_up: false}"
    typed = "- {ID: 007, Aircraft: AT-400, climb_m: 1e2, turn_left_deg: 045, gear_up: No}"
    assert load(tmp_path, FLIGHT + typed) == load(tmp_path, FLIGHT + tidy)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format must be flight-cases/1 or docking-cases/1, not empty"),
        ("format: flight-cases/2", "not 'flight-cases/2'"),
        (FLIGHT + " []", "it has no cases"),
        (FLIGHT + "- {climb: 5}", r"cases\[0\]: unknown key 'climb'; the keys are .*climb_m"),
        (FLIGHT + "- {aircraft: 747}", r"cases\[0\].aircraft must be dodo, shamal"),
        (FLIGHT + "- {fps: .nan}", "fps must be a number from 17 to 500"),
        (FLIGHT + "- {turbulence: wild}", "must be a number from 0 to 20, or light, moderate"),
        (FLIGHT + "- {events: [{autopilot: {floor: 5}}]}", r"events\[0\]: missing at_s"),
        (FLIGHT + "- {events: [{at_s: 1, autopilot: {flor: 5}}]}", "no parameter 'flor'"),
        (FLIGHT + "- {events: [{at_s: 1, plane_sim: {fps: 30}}]}", "fps cannot change in flight"),
        (FLIGHT + "- {events: [{at_s: 1, turbulence: {seed: x}}]}", "seed must be a whole number"),
        (FLIGHT + "- {id: a}\n- {id: a}", "2 cases have the id 'a'"),
        (PAD.replace("ship: shuttle", "ship: barge"), "no ship 'barge'; the ships are shuttle"),
        (PAD.replace("mass_kg: 18000", "mass_kg: 0"), "ships.shuttle.mass_kg must be a number"),
        (PAD.replace("[0, 0, -1]", "[0, 0, 0]"), "connector: axis has no direction"),
        (PAD.replace("[9, 5, 3]", "[9, 5]"), r"hull_box_m must be a list \[x, y, z\]"),
        (PAD.replace("0.9659", "5"), "must be a quaternion of length 1"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, cause):
    with pytest.raises(InputError, match=f"cases.yaml: .*{cause}"):
        load(tmp_path, text)
