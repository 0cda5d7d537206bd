import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samp_se_autopilot.flight.settings import AutopilotSettings
from samp_se_autopilot.graph.description import NODES
from samp_se_autopilot.settings import InputError, definitions, parse, updated, value_of
from samp_se_autopilot.sim.docking_case import DockingFile
from samp_se_autopilot.sim.flight_case import FlightFile

EVERY_CLASS = list(NODES.values())


@pytest.mark.parametrize("kind", EVERY_CLASS)
def test_every_default_is_described_and_passes_its_own_check(kind):
    for definition in definitions(kind).values():
        assert definition.rule.description
        assert definition.parse(definition.default) == definition.default


@pytest.mark.parametrize("typed", [300, 300.0, "300", " 300.0 ", "3e2", "0300", "+300"])
def test_a_number_may_be_typed_in_any_usual_way(typed):
    altitude = updated(AutopilotSettings(), {"target_altitude": typed}).target_altitude
    assert (altitude, type(altitude)) == (300.0, float)


@pytest.mark.parametrize("bad", [math.nan, math.inf, ".nan", -1, 1e9, "3,5", True, None, [300]])
def test_a_bad_number_is_refused_with_what_is_allowed(bad):
    with pytest.raises(
        InputError, match="target_altitude must be a number from 0 to 10000, or hold"
    ):
        updated(AutopilotSettings(), {"target_altitude": bad})


def test_choices_ignore_case_and_a_misspelt_one_lists_them():
    assert updated(AutopilotSettings(), {"controller": "Classic"}).controller == "classic"
    with pytest.raises(InputError, match=r"controller must be classic.*not 'clasic'"):
        updated(AutopilotSettings(), {"controller": "clasic"})


def test_groups_are_named_with_dots():
    settings = updated(AutopilotSettings(), {"classic.max_roll_deg": 20, "engaged": "on"})
    assert value_of(settings, "classic.max_roll_deg") == 20.0
    assert settings.engaged is True
    with pytest.raises(InputError, match=r"no parameter 'max_roll_deg'.*classic.max_roll_deg"):
        updated(settings, {"max_roll_deg": 20})


KEYS = st.sampled_from(["format", "cases", "ships", "id", "start", "ship", "fps", "model", "x"])
LEAVES = st.sampled_from(["flight-cases/1", "docking-cases/1", "1", "nan", "", None])
DOCUMENTS = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))


@given(st.sampled_from([FlightFile, DockingFile]), DOCUMENTS)
def test_any_document_is_either_read_or_refused_in_words(kind, document):
    try:
        result = parse(kind, document)
    except InputError as error:
        result = str(error)
    assert isinstance(result, kind) or len(result) > 10
