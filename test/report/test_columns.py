import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from samp_se_autopilot import topics
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.messages.flight import rates_to_ros
from samp_se_autopilot.recording.definitions import typestore
from samp_se_autopilot.report.columns import BATCH, Columns
from samp_se_autopilot.report.decimation import thinned

SAID = st.tuples(st.text("aé", max_size=9), st.floats(), st.booleans(), st.booleans())


@settings(max_examples=30)
@given(st.lists(SAID, max_size=8), st.sampled_from([1, 1, BATCH // 3]))
def test_columns_hold_what_was_sent_in_any_layout_and_byte_order(said, repeats):
    topic, columns = topics.RATE_COMMAND, Columns(topics.RATE_COMMAND.type, "")
    sent = []
    for number, (frame, rate, is_little, is_whole) in enumerate(said):
        message = rates_to_ros(Vec3(0, rate, 0), number, frame)
        data = bytes(typestore().serialize_cdr(message, topic.type, little_endian=is_little))
        for _ in range(repeats):
            columns.add(number, data if is_whole else data[:-5])
        sent += [(number, frame.encode(), rate)] * repeats * is_whole
    columns.finish()
    assert columns.undecodable == len(said) * repeats - len(sent)
    assert columns.stamp_ns.tolist() == columns.log_ns.tolist() == [each[0] for each in sent]
    assert columns.texts("header.frame_id").tolist() == [each[1] for each in sent]
    np.testing.assert_array_equal(columns.numbers("twist.angular.y"), [each[2] for each in sent])


@settings(max_examples=20)
@given(st.integers(0, 99_999))
def test_thinning_keeps_a_peak_of_one_sample(at):
    time, values = np.arange(100_000) / 30, np.sin(np.arange(100_000))
    values[at] = -7
    x, y = thinned(time, values, 500, is_timed=True)
    assert len(x) <= 1002
    assert (x[y.argmin()], y.min(), y.max()) == (time[at], -7, values.max())


def test_thinning_draws_no_line_across_a_gap():
    time, values = np.arange(10_000) / 30, np.ones(10_000)
    time[3000:] += 1
    values[7001] = np.nan
    x, _ = thinned(time, values, 50, is_timed=True)
    breaks = np.flatnonzero(np.isnan(x))
    assert x[breaks - 1].tolist() == time[[2999, 7000]].tolist()
    assert x[breaks + 1].tolist() == time[[3000, 7002]].tolist()
