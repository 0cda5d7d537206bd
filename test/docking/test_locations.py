import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from samp_se_autopilot.docking.destinations import by_name
from samp_se_autopilot.docking.goals import Code, Refusal
from samp_se_autopilot.docking.locations import Location, LocationStore, location_here
from samp_se_autopilot.geometry import IDENTITY, Vec3
from samp_se_autopilot.settings import InputError
from support.data import DATA
from support.docking import Docking, docking_case


def place(dock, *names):
    return Location(names, "port", dock, Vec3(5e6 + 0.001, -2.0, 1e-7), IDENTITY, IDENTITY)


@pytest.fixture
def store(tmp_path):
    return LocationStore(tmp_path / "new folder" / "locations.yaml")


def test_names_gather_at_a_location_and_move_when_given_again(store):
    store.save(place("a", "home"))
    store.save(place("a", "base"))
    assert store.locations() == (place("a", "home", "base"),)
    store.save(place("b", "home"))
    assert store.locations() == (place("a", "base"), place("b", "home"))
    store.save(place("b", "base"))
    assert store.locations() == (place("b", "home", "base"),)


def test_forgetting_and_clearing(store):
    store.save(place("a", "home"))
    store.save(place("b", "mine"))
    store.forget("home")
    assert store.locations() == (place("b", "mine"),)
    with pytest.raises(Refusal, match=r"no location is named 'home'; the names are \['mine'\]"):
        store.forget("home")
    store.clear()
    assert store.locations() == ()


@given(st.text() | st.sampled_from(["", "null", "~", "no", "007", "1e3", "<<", "a: b", " x ", "="]))
@example("`¬;#")
@example("../../🚀\n\x85\u2028\ufeff")
def test_any_text_is_a_name(store, name):
    store.clear()
    store.save(place(name, name))
    assert store.locations() == (place(name, name),)


def test_a_file_in_the_first_format_opens_whole(store):
    store.path.parent.mkdir()
    shutil.copy(DATA / "locations-1.yaml", store.path)
    home, mine = store.locations()
    assert home == place("pad", "home", "no. 1; `bay`")
    assert (mine.names, mine.ship_connector) == (("007",), "rear")


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\x00\x00\x00",
        b"format: docking-locations/1\nlocations:\n- names: [home",
        b"format: docking-locations/1\nlocations:\n- names: [home]",
        b"format: docking-locations/9\nlocations: []",
    ],
)
def test_a_damaged_file_is_reported_and_never_overwritten(store, damage):
    store.path.parent.mkdir()
    store.path.write_bytes(damage)
    for use in (store.locations, store.clear, lambda: store.save(place("a", "home"))):
        with pytest.raises(Refusal, match=r"locations.yaml: .*left as it is") as raised:
            use()
        assert raised.value.outcome.code == Code.LOCATIONS_UNREADABLE
    assert store.path.read_bytes() == damage


def test_a_write_that_fails_leaves_the_old_file(store, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    store.save(place("a", "home"))
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        store.save(place("b", "mine"))
    assert store.locations() == (place("a", "home"),)


def test_writers_at_the_same_time_lose_nothing(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(store.save, [place(str(n), str(n)) for n in range(20)]))
    assert len(store.locations()) == 20


def test_a_name_past_the_limit_is_refused(store):
    with pytest.raises(InputError, match="longer than the limit of 1000"):
        store.save(place("a", "x" * 1001))


def test_a_saved_location_is_flown_back_to_even_after_the_dock_has_moved(store):
    docking = Docking(docking_case("moving_dock"))
    with pytest.raises(InputError, match="not docked"):
        location_here(docking.world.state(), "bay")
    docking.dock().finish()
    store.save(location_here(docking.world.state(), "bay"))
    docking.undock().finish()
    docking.fly(5)
    destination = by_name("bay", store.locations(), docking.world.state())
    assert docking.dock(destination.dock).finish().code == Code.SUCCEEDED
