"""Each limit of docs/limits.md on a file: what is at it is read, and one more is refused."""

import json

import pytest
import yaml

from samp_se_autopilot.docking.locations import LocationStore
from samp_se_autopilot.documents import blaming
from samp_se_autopilot.flight.navigation import load_charts
from samp_se_autopilot.graph.params_file import read_parameters
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.sim.scenarios import load_cases
from support.data import DATA, ROOT

PAD = yaml.safe_load((ROOT / "config/scenarios/landing_pad.yaml").read_text())
PLACE = yaml.safe_load((DATA / "locations-1.yaml").read_text())["locations"][0]
BOX = {"centre_m": [500, 0, 0], "size_m": [1, 1, 1]}


def case(**keys):
    return load_cases, {**PAD, "cases": [{**PAD["cases"][0], **keys}]}


def route(count):
    routes = {"long": [[2 * n, 0, 300] for n in range(count)]}
    return load_charts.__wrapped__, {"format": "flight-navigation/1", "routes": routes}


def names(*given):
    document = {"format": "docking-locations/1", "locations": [{**PLACE, "names": given}]}
    return lambda path: LocationStore(path).locations(), document


def parameters(path):
    with blaming(path):
        return read_parameters(path, "", {"autopilot": ["floor"]})


def wildcards(count):
    return parameters, {"/**" * count: {"ros__parameters": {"floor": 5}}}


LIMITS = {
    "obstacles": (32, lambda n: case(obstacles=[BOX] * n)),
    "walls": (64, lambda n: case(dock={"walls": [BOX] * n})),
    "id": (60, lambda n: case(id="x" * n)),
    "a ship's route": (
        100,
        lambda n: case(dock={"route": [{"position_m": [0, 0, 9 + i]} for i in range(n)]}),
    ),
    "a plane's route": (1000, route),
    "names": (500, lambda n: names(*map(str, range(n)))),
    "a name": (1000, lambda n: names("x" * n)),
}


def read(tmp_path, reader, document):
    path = tmp_path / "file.json"
    path.write_text(json.dumps(document))
    return reader(str(path) if reader in (load_cases, load_charts.__wrapped__) else path)


@pytest.mark.parametrize("what", LIMITS)
def test_a_file_at_a_limit_is_read_and_beyond_it_is_refused(tmp_path, what):
    limit, make = LIMITS[what]
    assert read(tmp_path, *make(limit))
    for count in (limit + 1, 10 * limit):
        with pytest.raises(InputError, match=rf"file.json: .*\b{limit}\b"):
            read(tmp_path, *make(count))


def test_what_would_take_long_is_refused_before_it_is_begun(tmp_path):
    with pytest.raises(InputError, match="random_cases must be a whole number from 0 to 100000"):
        read(tmp_path, load_cases, {"format": "docking-cases/1", "random_cases": 100_001})
    with pytest.raises(InputError, match="more values than the limit of 100,000"):
        read(tmp_path, *names(*["x"] * 100_000))
    assert read(tmp_path, *wildcards(2)) == {"autopilot": {"floor": "5"}}
    with pytest.raises(InputError, match=r"more than two \*\* wildcards"):
        read(tmp_path, *wildcards(3))
