"""The game's side of docs/samp-protocol.md in Python, for machines with no Pawn compiler."""
# ruff: noqa: N802

import itertools

from transforms3d import quaternions

from games.samp.amx import from_bits, to_bits
from games.samp.server import DRIVER, KEY_YES


def line(kind, *numbers):
    return " ".join([kind, *(f"{number & 0xFFFFFFFF:x}" for number in numbers)])


def signed(word):
    return (int(word, 16) + 2**31) % 2**32 - 2**31


def hud_text(altitude, heading, vertical, lateral, climb, waypoint, notice):
    first = [["ALT", "ALT", "VNAV", "GS"][vertical], "hold" if altitude < 0 else f"{altitude} m"]
    first += [f"VS {climb / 10:.1f}"] * (vertical == 1)
    second = [["HDG", "TRK", "RTE", "CIRCLE", "LOC", "DOWNWIND"][lateral]]
    second += [f"{heading:03}"] if heading >= 0 else ["hold"] * (not waypoint)
    second += [f"WP {waypoint}"] * bool(waypoint)
    notices = ["", "~n~~r~LOW SPEED", "~n~~y~FLOOR", "~n~~y~CEILING", "~n~~y~PILOT"]
    return f"{' '.join(first)}~n~{' '.join(second)}{notices[notice]}"


class PythonScript:
    def __init__(self, server):
        self.server, self.serials, self.sequences = server, itertools.count(1), itertools.count(1)
        self.boardings, self.samples, self.asking, self.left = {}, {}, {}, []

    def call(self, name, *arguments):
        result = getattr(self, name)(*arguments)
        return 1 if result is None else result

    def close(self):
        pass

    def OnFilterScriptInit(self):
        def read(name):
            return self.server.fread(self.server.fopen(name, 0))[0].strip("\ufeff\r\n")

        self.secret, self.url = read("samp_se_secret.txt"), read("samp_se_address.txt")
        self.server.SetTimer("Tick", 25, True)

    def OnPlayerUpdate(self, playerid):
        if self.server.GetPlayerState(playerid) == DRIVER:
            if playerid not in self.boardings:
                self.boardings[playerid] = next(self.serials)
            self.samples[playerid] = self.server.GetTickCount()

    def OnPlayerStateChange(self, playerid, state, before):
        if before == DRIVER:
            self.left.append(line("L", playerid, self.boardings.pop(playerid)))
            self.server.PlayerTextDrawDestroy(playerid, 0)

    def OnPlayerKeyStateChange(self, playerid, keys, before):
        if keys & ~before & KEY_YES and playerid in self.boardings:
            self.OnPlayerCommandText(playerid, "/ap")

    def OnPlayerCommandText(self, playerid, text):
        verb, _, argument = text[1:].partition(" ")
        if playerid in self.boardings:
            self.asking[next(self.serials)] = playerid, f"{verb.lower()} :{argument.encode().hex()}"
        else:
            self.server.SendClientMessage(playerid, 0, "Refused: you are not flying a plane")

    def Tick(self):
        server, lines, self.left = self.server, self.left, []
        for playerid, boarding in self.boardings.items():
            if playerid not in self.samples:
                lines.append(line("S", playerid, boarding))
                continue
            vehicle = server.GetPlayerVehicleID(playerid)
            getters = server.GetVehiclePos, server.GetVehicleRotationQuat, server.GetVehicleVelocity
            floats = [to_bits(value) for getter in getters for value in getter(vehicle)]
            sample = self.samples.pop(playerid), server.GetVehicleModel(vehicle), *floats
            lines.append(line("P", playerid, boarding, *sample, *server.GetPlayerKeys(playerid), 1))
        for serial, (playerid, words) in self.asking.items():
            lines.append(f"{line('C', playerid, self.boardings.get(playerid, 0), serial)} {words}")
        sequence = next(self.sequences)
        header = line(f"samp-se 1 {self.secret[:32]}", 1, sequence)
        server.HTTP(sequence, 2, self.url, "\n".join([header, *lines, "end\n"]), "Reply")

    def Reply(self, sequence, code, body):
        if code == 200 and body.startswith(f"samp-se 1 {self.secret[32:]} "):
            for text in body.splitlines()[1:-1]:
                kind, playerid, boarding, rest = text.split(" ", 3)
                if self.boardings.get(signed(playerid)) == signed(boarding):
                    self._read(kind, signed(playerid), rest)

    def _read(self, kind, playerid, rest):
        server, vehicle = self.server, playerid + 1
        if kind == "M":
            serial, text = rest.split(" ", 1)
            if self.asking.pop(signed(serial), serial == "0"):
                server.SendClientMessage(playerid, 0, text)
            return
        first, *numbers = map(signed, rest.split())
        if kind == "H":
            mode = ["~w~OFF", "~y~WAIT", "~g~ON", "~r~NO ROS"][first]
            server.PlayerTextDrawSetString(playerid, 0, f"AP {mode}~n~~w~{hud_text(*numbers)}")
        elif (server.GetTickCount() - first) % 2**32 <= 400:
            vector = [from_bits(number) for number in numbers]
            if kind == "R":
                attitude = quaternions.qconjugate(server.GetVehicleRotationQuat(vehicle))
                server.SetVehicleAngularVelocity(
                    vehicle, *quaternions.rotate_vector(vector, attitude)
                )
            else:
                velocity = zip(server.GetVehicleVelocity(vehicle), vector, strict=True)
                server.SetVehicleVelocity(vehicle, *map(sum, velocity))
