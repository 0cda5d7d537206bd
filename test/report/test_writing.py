import dataclasses
import math
import random
import re
import shutil
from html.parser import HTMLParser

import pytest
from PIL import Image

from samp_se_autopilot import topics
from samp_se_autopilot.cli.main import main
from samp_se_autopilot.report import writing
from samp_se_autopilot.report.analysis import analyse
from samp_se_autopilot.report.speed_up import write_plot
from samp_se_autopilot.report.style import COLOURS
from samp_se_autopilot.report.writing import write_report
from samp_se_autopilot.settings import InputError
from samp_se_autopilot.sim.flight_case import Event, FlightCase

HOSTILE = "<img src=x>$\\frac{$&amp;{{7*7}}\"'基地"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data.strip())


def has_colour(path, colour):
    wanted = bytes.fromhex(colour[1:])
    with Image.open(path) as image:
        return any(math.dist(each, wanted) < 45 for _, each in image.convert("RGB").getcolors())


def test_a_flight_and_a_docking_make_one_page_that_needs_nothing_else(flight, docking, tmp_path):
    output = tmp_path / "new" / "report.HTML"
    assert main(["report", str(flight), str(docking), "-o", str(output)]) == 0
    page = Page(output)
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert not re.search(r"@import|url\((?!#)", output.read_text("utf-8"))
    assert {
        *("Flight", "From above", "Altitude, m", "Modes", "Bank, ° right", "settled"),
        *("Commanded roll right, °/s", "Time between states, ms", "predictive.max_bank_deg"),
        *("Docking", "The last metres", "Phases", "Throttle, up", "docked", "speed_setting"),
        "target_heading_deg: 0.0 → 350.0",
    } <= set(page.texts)
    assert not any("cut short" in text for text in page.texts)


def test_overlaid_bags_each_have_their_colour_in_a_picture(flight, tmp_path):
    write_report([flight, flight], tmp_path / "both.png")
    assert [has_colour(tmp_path / "both.png", each) for each in COLOURS[:3]] == [True, True, False]


def test_a_cut_bag_says_so(flight, tmp_path):
    (file,) = shutil.copytree(flight, tmp_path / "cut").glob("*.mcap")
    file.write_bytes(file.read_bytes()[:-100])
    write_report([file.parent], tmp_path / "cut.html")
    assert any("cut was cut short" in text for text in Page(tmp_path / "cut.html").texts)


def test_names_stay_text(docking, messages, rewrite, tmp_path):
    said = messages(docking)
    for topic, _, message in said:
        if topic is topics.DOCKING_EVENTS:
            message.target = HOSTILE + "\x1b"
        elif topic is topics.DOCKING_STATUS:
            message.reason = HOSTILE
        elif topic is topics.DOCKING_SETUP:
            for pair in message.parameters:
                pair.value = HOSTILE
    bag = rewrite(said, HOSTILE)
    write_report([bag], tmp_path / "report.png")
    write_report([bag], tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert "img" not in page.tags
    assert {HOSTILE, HOSTILE + "\\x1b"} <= set(page.texts)


def test_a_crowd_has_a_row_for_each_in_order_on_a_small_page(flight, messages, rewrite, tmp_path):
    names = [f"/pilot_{number}" for number in range(12)]
    bag = rewrite(messages(flight), namespaces=names)
    write_report([bag], tmp_path / "crowd.html")
    labels = [text for text in Page(tmp_path / "crowd.html").texts if text.startswith("/pilot")]
    assert labels[:12] == [f"{name} (predictive)" for name in names]
    assert (tmp_path / "crowd.html").stat().st_size < 1e6
    assert len(analyse([bag], "pilot_3").chapters[0].runs) == 1


@pytest.mark.parametrize("kind", topics.VEHICLES)
def test_one_state_alone_is_a_report(kind, request, messages, rewrite, tmp_path):
    said = messages(request.getfixturevalue(kind))
    state = next(each for each in said if each[0] is topics.VEHICLES[kind].state)
    if kind == "docking":
        state[2].docks = state[2].connectors = []
    write_report([rewrite([state])], tmp_path / "one.html")
    assert "From above" in Page(tmp_path / "one.html").texts


def spoil(message, chance):
    for field in dataclasses.fields(message):
        value = getattr(message, field.name)
        for inner in value if isinstance(value, list) else [value]:
            if dataclasses.is_dataclass(inner):
                spoil(inner, chance)
        if isinstance(value, float) and chance.random() < 0.01:
            wild = chance.choice([math.nan, math.inf, -1e308, 1e90, 1e25, 0.0])
            setattr(message, field.name, wild)
        elif isinstance(value, int) and chance.random() < 0.01:
            setattr(message, field.name, chance.choice([0, 1, 5, 100]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_wild_numbers_and_missing_topics_still_make_a_report(
    seed, record, docking, messages, rewrite, tmp_path
):
    chance = random.Random(seed)
    approach = Event(2, autopilot={"lateral_mode": "approach"})
    said = messages(
        docking if seed % 2 else record(FlightCase(duration_s=5, events=(approach,)))[0]
    )
    for _, _, message in said:
        spoil(message, chance)
    optional = [topic for each in topics.VEHICLES.values() for topic in each.outputs]
    dropped = chance.sample(optional, 3)
    write_report([rewrite([m for m in said if m[0] not in dropped])], tmp_path / "wild.html")
    assert "Link health" in Page(tmp_path / "wild.html").texts


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("report.pdf", "must end in .html or .png"),
        ("folder.html", "not a file that you can write to"),
        ("file/report.html", "not a folder that you can write to"),
    ],
)
def test_a_bad_output_is_refused_before_any_bag_is_read(tmp_path, name, message):
    (tmp_path / "folder.html").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=message):
        write_report([tmp_path / "absent"], tmp_path / name)


def test_a_failure_leaves_the_old_report(flight, messages, rewrite, tmp_path, capsys, monkeypatch):
    output = tmp_path / "out" / "report.html"
    output.parent.mkdir()
    output.write_text("old")
    commands = rewrite([each for each in messages(flight) if each[0] is topics.RATE_COMMAND])
    junk = rewrite([(topics.ODOMETRY, 0, b"junk")])
    for bag, message in {commands: "only /cmd_rate", junk: "no usable state"}.items():
        assert main(["report", str(flight), str(bag), "-o", str(output)]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert message in line

    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setitem(writing.FORMATS, ".html", lambda _: b"new")
    monkeypatch.setattr(type(output), "write_bytes", fill_the_disk)
    with pytest.raises(InputError, match="No space left"):
        write_report([flight], output)
    assert [file.read_text() for file in output.parent.iterdir()] == ["old"]


def test_the_speed_up_plot_marks_clean_unclean_and_unfinished_cases(tmp_path):
    cases = [
        {"settle_s": time, "original_s": original, "clean": clean}
        for time, original, clean in ((2, 9, True), (0, 5, False), (None, 30, False), (1, None, 1))
    ]
    summary, output = {"controller": HOSTILE, "speed_up": None}, tmp_path / "plot.png"
    write_plot({**summary, "cases": cases}, output)
    assert all(has_colour(output, COLOURS[number]) for number in (0, 1, 3))
    with pytest.raises(InputError, match="only the benchmarks' cases"):
        write_plot({**summary, "cases": cases[3:]}, output)
