import shutil
import sqlite3
import struct
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer

from samp_se_autopilot.recording.definitions import typestore
from samp_se_autopilot.recording.reading import Vehicle, open_bag
from samp_se_autopilot.recording.writing import BagWriter
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.topics import CLOCK, ODOMETRY, RATE_COMMAND, SHIP_STATE

MCAP, SQLITE = StoragePlugin.MCAP, StoragePlugin.SQLITE3
FORMATS = [
    (MCAP, CompressionMode.NONE),
    (MCAP, CompressionMode.STORAGE),
    (MCAP, CompressionMode.FILE),
    (MCAP, CompressionMode.MESSAGE),
    (SQLITE, CompressionMode.NONE),
    (SQLITE, CompressionMode.FILE),
    (SQLITE, CompressionMode.MESSAGE),
]


def numbered(count, first=0):
    """Every fifth is longer than a page of SQLite's."""
    return [
        (n, b"\0\1\0\0" + struct.pack(">I", n) * (150 if n % 5 else 2500) + b"end")
        for n in range(first, first + count)
    ]


def write(folder, messages, storage=MCAP, compression=CompressionMode.NONE, topic=ODOMETRY):
    writer = Writer(folder, version=8, storage_plugin=storage)
    if compression != CompressionMode.NONE:
        writer.set_compression(compression, CompressionFormat.ZSTD)
    with writer:
        connection = writer.add_connection(topic.under(""), topic.type, typestore=typestore())
        for log_ns, data in messages:
            writer.write(connection, log_ns, data)
    return next(file for file in folder.iterdir() if file.name != "metadata.yaml")


def read(path):
    with open_bag(path) as bag:
        return [(log_ns, data) for _, log_ns, data in bag.raw([ODOMETRY], "")], bag.is_cut


@pytest.mark.parametrize(("storage", "compression"), FORMATS)
def test_every_format_is_read_by_its_folder_or_a_file(tmp_path, storage, compression):
    file = write(tmp_path / "bag", numbered(20), storage, compression)
    folder = file.parent.rename(tmp_path / "what? #1 %2F")
    for path in (folder, folder / file.name, folder / "metadata.yaml"):
        assert read(path) == (numbered(20), False)
    (folder / "metadata.yaml").unlink()
    assert read(folder) == (numbered(20), True)


@pytest.mark.parametrize(("storage", "compression"), FORMATS)
def test_a_bag_cut_at_any_byte_gives_the_messages_before_it(tmp_path, storage, compression):
    messages = numbered(120)
    file = write(tmp_path / "bag", messages, storage, compression)
    whole = file.read_bytes()

    @settings(max_examples=12)
    @given(st.integers(0, len(whole) - 1) | st.integers(0, 100))
    def check(size):
        file.write_bytes(whole[:size])
        found, is_cut = read(file.parent)
        assert found == messages[: len(found)]
        assert is_cut or found == messages
        assert file.read_bytes() == whole[:size]
        if compression == CompressionMode.NONE:
            assert len(found) >= len(messages) * size / len(whole) - 20

    check()


def test_sqlite_rows_are_found_when_the_pages_that_lead_to_them_are_lost(tmp_path):
    messages = numbered(3000)
    file = write(tmp_path / "bag", messages, SQLITE)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 10])
    found, _ = read(file)
    assert found == messages[: len(found)]
    assert len(found) > 280


def test_messages_in_a_write_ahead_log_are_read(tmp_path):
    file = write(tmp_path / "live", numbered(10), SQLITE)
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        insert = "INSERT INTO messages (topic_id, timestamp, data) VALUES (1, ?, ?)"
        database.executemany(insert, numbered(10, first=10))
        database.commit()
        shutil.copytree(file.parent, tmp_path / "killed")
    assert read(tmp_path / "killed") == (numbered(20), True)


def test_zeros_left_by_a_power_cut_are_not_taken_for_data(tmp_path):
    file = write(tmp_path / "bag", numbered(50))
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    found, is_cut = read(file)
    assert is_cut
    assert len(found) > 20
    assert found == numbered(len(found))


def test_a_cut_bag_is_read_in_order_of_time_as_a_whole_one_is(tmp_path):
    file = write(tmp_path / "bag", numbered(10)[::-1])
    file.write_bytes(file.read_bytes()[:-1])
    assert read(file) == (numbered(10), True)


def test_a_split_bag_is_read_in_order_though_its_last_file_is_empty(tmp_path):
    (tmp_path / "split").mkdir()
    for part in range(11):
        file = write(tmp_path / str(part), numbered(2, first=2 * part))
        file.rename(tmp_path / "split" / f"run_{part}.mcap")
    (tmp_path / "split" / "run_11.mcap").touch()
    assert read(tmp_path / "split") == (numbered(22), True)


def test_a_stray_file_beside_a_whole_bag_is_left_out(tmp_path):
    file = write(tmp_path / "bag", numbered(3))
    shutil.copyfile(file, file.with_name("backup.mcap"))
    assert read(file.parent) == (numbered(3), False)


def test_vehicles_are_found_by_their_states_and_read_in_one_pass(tmp_path):
    sources = [(ODOMETRY, "/a"), (SHIP_STATE, "/b/c"), (RATE_COMMAND, "/d")]
    with BagWriter(tmp_path / "bag") as writer:
        for log_ns, (topic, namespace) in enumerate(sources):
            writer.write_raw(topic, b"\0\1\0\0", log_ns, namespace)
    with open_bag(tmp_path / "bag") as bag:
        assert bag.vehicles() == [Vehicle("/a", "flight"), Vehicle("/b/c", "docking")]
        assert bag.vehicles("b/c") == [Vehicle("/b/c", "docking")]
        assert [source for source, _, _ in bag.raw_across(sources)] == sources
        with pytest.raises(InputError, match="no vehicle in 'd'; it has /a, /b/c"):
            bag.vehicles("d")
        with pytest.raises(InputError, match="not a nav_msgs/msg/Odometry"):
            list(bag.read([ODOMETRY], "/a"))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("absent", "no such bag"),
        (".", "not a bag"),
        ("notes.txt", "not a bag"),
        ("files/notes.mcap", "cannot be read as a bag"),
        ("files/notes.db3", "cannot be read as a bag"),
        ("other", "neither odom nor ship_state; it has only /clock"),
    ],
)
def test_what_is_no_bag_of_ours_is_refused_in_one_line(tmp_path, name, message):
    write(tmp_path / "other", numbered(1), topic=CLOCK)
    (tmp_path / "files").mkdir()
    for file in ("notes.txt", "files/notes.mcap", "files/notes.db3"):
        (tmp_path / file).write_text("not a recording\n" * 20)
    with pytest.raises(InputError, match=message) as refusal, open_bag(tmp_path / name) as bag:
        bag.vehicles()
    assert "\n" not in str(refusal.value)
