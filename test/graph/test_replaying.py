import pytest

from samp_se_autopilot.graph.replaying import describe_playback
from support.data import DATA


@pytest.mark.parametrize("typed", ["none", "None", " "])
def test_with_no_controller_the_recorded_commands_are_played_too(tmp_path, typed):
    arguments = {"bag": str(DATA / "bags-0.3/flight"), "rviz": "false"}
    playback = describe_playback(arguments | {"controller": typed}, tmp_path)
    assert playback == describe_playback(arguments, tmp_path)
    assert "/cmd_rate" in playback.player
