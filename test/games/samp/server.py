"""A stand-in SA-MP server, in real time: the natives that a script calls, over our plane model."""
# ruff: noqa: N802

import queue
import socket
import threading
import time
from dataclasses import dataclass, field

import numpy as np
from transforms3d import quaternions

from samp_se_autopilot.flight.state import Controls
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.sim.flight_case import PlaneSetup
from samp_se_autopilot.sim.flight_world import FlightWorld
from samp_se_autopilot.sim.plane import Plane

ON_FOOT, DRIVER, PASSENGER = 1, 2, 3
KEY_FIRE, KEY_SPRINT, KEY_YES = 4, 8, 65536
MODELS = {"dodo": 593, "shamal": 519, "hydra": 520}
FRAME_S = 1 / 60


def game_quaternion(attitude):
    """Worked out apart from the bridge: the body's right, forward and up, then the conjugate."""
    x, y, z, w = attitude
    forward, left, up = quaternions.quat2mat((w, x, y, z)).T
    return tuple(quaternions.qconjugate(quaternions.mat2quat(np.array([-left, forward, up]).T)))


@dataclass
class Player:
    plane: Plane
    model: int
    state: int = DRIVER
    paused: bool = False
    left_right: int = 0  # the stick, up to 128
    packet: tuple = ()  # the server knows only the last one
    hud: str | None = None
    chat: list = field(default_factory=list)
    spins: list = field(default_factory=list)  # when each write came
    nudges: list = field(default_factory=list)


class Server:
    """A vehicle's id is its player's plus one."""

    def __init__(self, make_script, files, first_tick=2**31 - 1500):  # the counter wraps at once
        self.players, self.console, self.lock = {}, [], threading.RLock()
        self.error = None
        self.on_reply = lambda deliver, body: deliver(body)
        self._files, self._started, self._first_tick = files, time.monotonic(), first_tick
        self._timer, self._replies, self._running = None, queue.SimpleQueue(), True
        self.script = make_script(self)
        self.script.call("OnFilterScriptInit")
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def close(self):
        self._running = False
        self._thread.join()
        self.script.close()
        assert self.error is None

    # What players do

    def board(self, playerid, aircraft="shamal", state=DRIVER):
        plane = FlightWorld(PlaneSetup(aircraft=aircraft)).plane
        with self.lock:
            self.players[playerid] = Player(plane, MODELS[aircraft], state)
            return self.players[playerid]

    def change_state(self, playerid, state):
        with self.lock:
            before, self.players[playerid].state = self.players[playerid].state, state
            self.script.call("OnPlayerStateChange", playerid, state, before)

    def type(self, playerid, text):
        with self.lock:
            return self.script.call("OnPlayerCommandText", playerid, text)

    def press(self, playerid, keys, held=0):
        with self.lock:
            self.script.call("OnPlayerKeyStateChange", playerid, keys | held, held)

    # The main thread

    def _run(self):
        frame = 0
        try:
            while self._running:
                time.sleep(0.002)
                with self.lock:
                    if time.monotonic() - self._started >= frame * FRAME_S:
                        frame += 1
                        self._frame(sync=frame % 2)
                    self._callbacks()
        except Exception as error:
            self.error = error
            raise

    def _frame(self, sync):
        for playerid, player in self.players.items():
            if not player.paused:
                plane = player.plane
                plane.advance(FRAME_S, Controls(aileron=player.left_right / 128))
                if sync:
                    attitude = game_quaternion(plane.attitude)
                    player.packet = plane.position, attitude, plane.velocity / 50
                    assert self.script.call("OnPlayerUpdate", playerid), "0 would block the sync"

    def _callbacks(self):
        if self._timer and time.monotonic() >= self._timer[2]:
            name, period, _ = self._timer
            self._timer = name, period, time.monotonic() + period * 1.15  # SA-MP's run late
            self.script.call(name)
        while not self._replies.empty():
            self.script.call(*self._replies.get())

    def _post(self, index, url, data, callback):
        address, _, path = url.partition("/")
        host, port = address.split(":")
        head = f"POST /{path} HTTP/1.0\r\nHost: {host}\r\nContent-length: {len(data)}\r\n\r\n"
        try:
            with socket.create_connection((host, int(port)), timeout=30) as connection:
                connection.sendall((head + data[:8192]).encode("latin-1"))
                head, _, body = connection.makefile("rb").read().decode().partition("\r\n\r\n")
            code = int(head.split()[1]) if body else 6
        except OSError:
            code, body = 3, ""
        self.on_reply(lambda text: self._replies.put((callback, index, code, text)), body)

    # Natives

    def HTTP(self, index, method, url, data, callback):
        assert method == 2
        threading.Thread(target=self._post, args=(index, url, data, callback), daemon=True).start()
        return 1

    def GetTickCount(self):
        ticks = self._first_tick + int(1000 * (time.monotonic() - self._started))
        return (ticks + 2**31) % 2**32 - 2**31

    def SetTimer(self, name, period_ms, repeating):
        self._timer = name, period_ms / 1000, 0
        return 1

    def KillTimer(self, timer):
        self._timer = None

    def GetPlayerState(self, playerid):
        return self.players[playerid].state

    def GetPlayerVehicleID(self, playerid):
        return playerid + 1

    def GetPlayerKeys(self, playerid):
        return KEY_SPRINT, 0, self.players[playerid].left_right

    def GetVehicleModel(self, vehicleid):
        return self.players[vehicleid - 1].model

    def GetVehiclePos(self, vehicleid):
        return self.players[vehicleid - 1].packet[0]

    def GetVehicleRotationQuat(self, vehicleid):
        return self.players[vehicleid - 1].packet[1]

    def GetVehicleVelocity(self, vehicleid):
        return self.players[vehicleid - 1].packet[2]

    def GetVehicleLandingGearState(self, vehicleid):
        return 1

    def SetVehicleAngularVelocity(self, vehicleid, *spin):
        self.players[vehicleid - 1].plane.spin = Vec3(*map(float, spin)) * 50
        self.players[vehicleid - 1].spins.append(time.monotonic())

    def SetVehicleVelocity(self, vehicleid, *velocity):
        self.players[vehicleid - 1].plane.velocity = Vec3(*velocity) * 50
        self.players[vehicleid - 1].nudges.append(time.monotonic())

    def SendClientMessage(self, playerid, colour, text):
        self.players[playerid].chat.append(text)

    def CreatePlayerTextDraw(self, playerid, x, y, text):
        assert self.players[playerid].hud is None, "a text draw has leaked"
        self.players[playerid].hud = text
        return 7

    def PlayerTextDrawSetString(self, playerid, textdraw, text):
        self.players[playerid].hud = text

    def PlayerTextDrawDestroy(self, playerid, textdraw):
        self.players[playerid].hud = None

    def _style(self, *_):
        return 1

    PlayerTextDrawFont = PlayerTextDrawLetterSize = PlayerTextDrawSetOutline = _style
    PlayerTextDrawShow = fclose = _style

    def gettime(self):
        return int(time.time()) % 2**31

    def print(self, text):
        self.console.append(text)

    def fopen(self, name, mode):
        return list(self._files).index(name) + 1 if name in self._files else 0

    def fread(self, handle):
        return (list(self._files.values())[handle - 1],)
