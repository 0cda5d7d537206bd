"""The real filterscript alone. test/nodes/test_samp_bridge.py flies it through the real nodes."""

import pytest

from games.samp import amx
from games.samp.server import Server
from samp_se_autopilot.bridges.samp import protocol
from samp_se_autopilot.bridges.secret import Secret

SECRET = Secret("a" * 32, "b" * 32)


class UnlinkedServer(Server):
    """Stands still, and keeps the requests instead of sending them."""

    def __init__(self, folder, files):
        script, host = amx.compile_script("samp", folder)[0], amx.compile_host(folder)
        self.requests = []
        super().__init__(lambda server: amx.AmxScript(server, host, script), files)

    def _run(self):
        pass

    def GetTickCount(self):  # noqa: N802
        return 5000

    def HTTP(self, index, method, url, data, callback):  # noqa: N802
        self.requests.append((index, data.encode("latin-1")))


@pytest.mark.parametrize("server", amx.INCLUDES)
def test_it_compiles_without_warnings(server, tmp_path):
    assert "warning" not in amx.compile_script(server, tmp_path)[1].lower()


def test_more_pilots_than_fit_take_turns_with_two_requests_in_flight(tmp_path):
    server = UnlinkedServer(tmp_path, {"samp_se_secret.txt": "".join(SECRET)})
    for playerid in range(700, 1000):
        server.board(playerid)
    server._frame(sync=True)
    for playerid in range(700, 760):
        for verb in protocol.VERBS:
            server.type(playerid, f"/{verb} {'é' * protocol.MAX_ARGUMENT}")

    sampled = set()
    while len(sampled) < 300:
        server.requests.clear()
        server.script.call("SampSeTick")
        server.script.call("SampSeTick")
        assert 1 <= len(server.requests) <= 2
        for sequence, body in server.requests:
            assert len(body) <= protocol.MAX_REQUEST_BYTES
            records = protocol.parse_request(body, SECRET).records
            sampled |= {each.seat.player for each in records if isinstance(each, protocol.Sample)}
            server.script.call("SampSeReply", sequence, 3, "")
    server.close()


def test_with_no_secret_it_says_so_and_does_nothing(tmp_path):
    server = UnlinkedServer(tmp_path, {})
    player = server.board(0)
    server._frame(sync=True)
    server.close()
    assert "copy samp_se_secret.txt" in server.console[0]
    assert (player.hud, server.requests) == (None, [])
