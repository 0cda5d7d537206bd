"""The least that an SA-MP server does: it flies its pilots' planes, and posts their samples."""

from __future__ import annotations

import http.client
import itertools
import random
import struct
import time
from contextlib import closing
from typing import NamedTuple

from samp_se_autopilot.bench.bridged import Bridged, Metronome
from samp_se_autopilot.bridges.samp import frames
from samp_se_autopilot.bridges.samp.protocol import MAX_REQUEST_BYTES
from samp_se_autopilot.geometry import ZERO, Vec3
from samp_se_autopilot.sim.flight_case import FlightCase
from samp_se_autopilot.sim.flight_world import SYNC_HZ, FlightWorld

PERIOD_S = 1 / SYNC_HZ
NEW_TARGET_EVERY_S = 20.0


class Tick(NamedTuple):
    reply_s: float
    expected: int  # states of pilots who have been answered before
    answered: int  # of those, on their own reply and before the next state


class _Pilot:
    def __init__(self, boarding: int, draw: random.Random) -> None:
        self.boarding = boarding
        self.model, aircraft = draw.choice(list(frames.AIRCRAFT.items()))
        self.world = FlightWorld(FlightCase(aircraft=aircraft, fps=SYNC_HZ, round_trip_s=0.1))
        self.asking: tuple[int, str] | None = None
        self.is_flown = False

    def sample(self) -> str:
        """Empty until the first has come up the link."""
        for state in self.world.arrivals():
            attitude = frames.attitude_to_game(state.attitude)
            numbers = *state.position, *attitude, *frames.velocity_to_game(state.velocity)
            return f"{self.model:x} {struct.pack('>10f', *numbers).hex(' ', 4)} 8 0 0 1"
        return ""


class SampGame:
    """Each pilot engages the autopilot on boarding, and then keeps asking for new targets."""

    def __init__(self, bridge: Bridged) -> None:
        self.pilots: dict[int, _Pilot] = {}
        self._bridge, self._metronome, self._draw = bridge, Metronome(PERIOD_S), random.Random(1)
        self._numbers = itertools.count(1)
        self._leaving: list[str] = []

    @property
    def are_all_flown(self) -> bool:
        return all(pilot.is_flown for pilot in self.pilots.values())

    def board(self, player: int) -> None:
        self.pilots[player] = _Pilot(next(self._numbers), self._draw)

    def leave(self, player: int) -> None:
        self._leaving.append(f"L {player:x} {self.pilots.pop(player).boarding:x}")

    def tick(self) -> Tick:
        samples = {player: pilot.sample() for player, pilot in self.pilots.items()}
        now_ms = round((self._metronome.due + PERIOD_S) * 1000) % 2**32
        bodies = self._bodies(samples, now_ms)
        self._metronome.wait()
        started = time.perf_counter()
        replies = self._post(bodies)
        took = time.perf_counter() - started

        expected = {player for player, pilot in self.pilots.items() if pilot.is_flown}
        answered = {self._obey(line.split(), now_ms) for line in replies}
        for pilot in self.pilots.values():
            if not pilot.is_flown:  # the pilot holds it steady meanwhile
                pilot.world.command(ZERO, pilot.world.now_ns)
            pilot.world.advance()
        return Tick(took, len(expected), len(expected & answered) if took < PERIOD_S else 0)

    def _bodies(self, samples: dict[int, str], now_ms: int) -> list[bytes]:
        """As many requests as the lines need."""
        records, self._leaving = self._leaving, []
        for player, pilot in self.pilots.items():
            seat = f"{player:x} {pilot.boarding:x}"
            record = f"P {seat} {now_ms:x} {samples[player]}" if samples[player] else f"S {seat}"
            if asking := self._question(pilot):
                record += f"\nC {seat} {asking[0]:x} {asking[1]}"
            records.append(record)
        bodies = [""]
        for record in records:
            if len(bodies[-1]) + len(record) > MAX_REQUEST_BYTES - 100:
                bodies.append("")
            bodies[-1] += f"{record}\n"
        head = f"samp-se 1 {self._bridge.key} 1"
        return [f"{head} {next(self._numbers):x}\n{body}end\n".encode() for body in bodies]

    def _question(self, pilot: _Pilot) -> tuple[int, str] | None:
        if not pilot.asking and not pilot.is_flown:
            pilot.asking = next(self._numbers), f"ap :{b'1'.hex()}"
        elif not pilot.asking and self._draw.random() < PERIOD_S / NEW_TARGET_EVERY_S:
            verb, low, high = self._draw.choice([("alt", 250, 450), ("hdg", 0, 359)])
            typed = str(self._draw.randint(low, high)).encode()
            pilot.asking = next(self._numbers), f"{verb} :{typed.hex()}"
        return pilot.asking

    def _post(self, bodies: list[bytes]) -> list[str]:
        links = [http.client.HTTPConnection("127.0.0.1", self._bridge.port) for _ in bodies]
        lines: list[str] = []
        for link, body in zip(links, bodies, strict=True):
            link.request("POST", "/", body)
        for link in links:
            with closing(link):
                lines += link.getresponse().read().decode().splitlines()
        return lines

    def _obey(self, words: list[str], now_ms: int) -> int | None:
        """The player, if the line answers their newest sample."""
        if words[0] not in "RM" or (player := int(words[1], 16)) not in self.pilots:
            return None
        pilot = self.pilots[player]
        if words[0] == "M":
            pilot.asking = None
            return None
        rates = Vec3(*struct.unpack(">3f", bytes.fromhex("".join(w.zfill(8) for w in words[4:]))))
        pilot.world.command(frames.rates_from_game(rates), pilot.world.now_ns)
        pilot.is_flown = True
        return player if int(words[3], 16) == now_ms else None
