import itertools

import pytest

from samp_se_autopilot.recording.headless import bag_of, record_case
from samp_se_autopilot.recording.reading import open_bag
from samp_se_autopilot.recording.writing import BagWriter
from samp_se_autopilot.sim.batch import settings_for
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.scenarios import load_cases
from samp_se_autopilot.topics import VEHICLES


@pytest.fixture(scope="session")
def record(tmp_path_factory):
    """Flies a case. Gives its bag, and the simulator's own score."""

    def record(case, controller="classic"):
        folder = tmp_path_factory.mktemp(controller)
        score = record_case(folder, case, settings_for(case, {"controller": controller}), None)
        return bag_of(case, folder), score

    return record


@pytest.fixture(scope="session")
def flight(record):
    return record(FlightCase(id="turn", hold_s=2, turn_left_deg=10, duration_s=6), "predictive")[0]


@pytest.fixture(scope="session")
def docking(record):
    return record(load_cases("docking_faults")[-1])[0]


@pytest.fixture
def messages():
    """Everything in a bag, as a list of [topic, log time, message] to change at will."""

    def messages(path):
        with open_bag(path) as bag:
            return list(map(list, bag.read(VEHICLES[bag.vehicles()[0].kind].recorded, "")))

    return messages


@pytest.fixture
def rewrite(tmp_path):
    numbers = itertools.count()

    def rewrite(messages, name="bag", namespaces=("",)):
        path = tmp_path / str(next(numbers)) / name
        with BagWriter(path) as writer:
            for (topic, log_ns, message), namespace in itertools.product(messages, namespaces):
                write = writer.write_raw if isinstance(message, bytes) else writer.write
                write(topic, message, log_ns, namespace)
        return path

    return rewrite
