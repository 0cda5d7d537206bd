"""What the bridge knows of one pilot, and what it has to tell their game."""

from __future__ import annotations

import math

from samp_se_autopilot.bridges.samp import protocol
from samp_se_autopilot.bridges.samp.frames import elapsed_ms
from samp_se_autopilot.bridges.samp.protocol import ChatCommand, Sample, Seat
from samp_se_autopilot.flight.state import PlaneState
from samp_se_autopilot.flight.status import FlightStatus, Mode
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.geometry import Vec3, is_finite
from samp_se_autopilot.wind.turbulence import CALM, Wind

MILLISECOND_NS = 1_000_000
TOP_RATE = 5.0  # rad/s; the script refuses more than the game's own limit, which is twice this

# The server can only overwrite a velocity, from a stale sample, which undoes whatever the plane
# has gained since. Done on every tick, that cripples a climb.
NUDGE_EVERY_S = 2.0
WIND_FELT = 0.2
LEAST_GUST = 0.5  # m/s; less is not worth an overwrite
TOP_NUDGE = 5.0  # m/s

STATUS_LOST_S = 2.5  # it is repeated every second


class Pilot:
    """`now` is a steady clock, in seconds."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.status: FlightStatus | None = None
        self._sample: Sample | None = None
        self._stamp_ns = 0
        self._command: tuple[int, Vec3] | None = None
        self._wind = CALM
        self._status_at = self._wind_at = self._nudged_at = -math.inf
        self._chat_ids: dict[str, int] = {}
        self._answers: dict[str, str] = {}
        self._messages: dict[str, str] = {}

    def admit(self, sample: Sample, ros_now_ns: int) -> PlaneState | None:
        """The sample as a state, stamped by the server's clock. None if a newer one has come."""
        if self._sample is None:
            self._stamp_ns = ros_now_ns
        elif (step := elapsed_ms(sample.time_ms, self._sample.time_ms)) > 0:
            self._stamp_ns += step * MILLISECOND_NS
        elif step > -10_000:
            return None
        else:  # no request is that late: the counter has jumped, as on some Linux servers
            self._stamp_ns += SECOND_NS
        self._sample = sample
        return sample.state._replace(stamp_ns=self._stamp_ns)

    def hear_status(self, status: FlightStatus, now: float) -> None:
        was_engaged = self.status is not None and self.status.mode != Mode.DISENGAGED
        if was_engaged and status.mode == Mode.DISENGAGED and status.reason:
            self._messages[""] = protocol.message_line(
                self.seat, 0, f"Autopilot off: {status.reason}"
            )
        self.status, self._status_at = status, now

    def hear_command(self, rates: Vec3, stamp_ns: int) -> bool:
        """False if it is refused, for being stale or not finite."""
        age_ns = max(0, self._stamp_ns - stamp_ns) if stamp_ns else 0
        if not self._sample or not is_finite(rates) or age_ns > STALE_AFTER_S * SECOND_NS:
            return False
        self._command = self._sample.time_ms - age_ns // MILLISECOND_NS, rates
        return True

    def hear_wind(self, wind: Wind, now: float) -> bool:
        """False if it is refused, for not being finite."""
        if not is_finite(*wind):
            return False
        self._wind, self._wind_at = wind, now
        return True

    def has_autopilot(self, now: float) -> bool:
        return now - self._status_at < STATUS_LOST_S

    def is_new(self, command: ChatCommand) -> bool:
        """The script repeats a command until it is answered. A repeat gets the same answer."""
        known = self._chat_ids.get(command.verb, 0)
        if command.id == known and command.verb in self._answers:
            self._messages[command.verb] = self._answers[command.verb]
        return command.id > known

    def begin(self, command: ChatCommand) -> None:
        self._chat_ids[command.verb] = command.id
        self._answers.pop(command.verb, None)

    def answer(self, command: ChatCommand, text: str) -> None:
        if self._chat_ids[command.verb] == command.id:
            self._answers[command.verb] = protocol.message_line(self.seat, command.id, text)

    def take_lines(self, now: float) -> list[str]:
        """This pilot's part of a reply. A command is sent once."""
        hud = protocol.hud_line(self.seat, self.status if self.has_autopilot(now) else None)
        lines = [*self._steering(now), hud, *self._messages.values()]
        self._command, self._messages = None, {}
        return lines

    def _steering(self, now: float) -> list[str]:
        if not self._command or not self._sample:
            return []
        time_ms, rates = self._command
        wind = self._wind if now - self._wind_at <= STALE_AFTER_S else CALM
        rates += self._sample.state.attitude.unrotate(wind.rates)
        lines = [protocol.rates_line(self.seat, time_ms, rates.limited(TOP_RATE))]
        if wind.velocity.length() > LEAST_GUST and now - self._nudged_at >= NUDGE_EVERY_S:
            self._nudged_at = now
            nudge = (wind.velocity * WIND_FELT).limited(TOP_NUDGE)
            lines.append(protocol.nudge_line(self.seat, time_ms, nudge))
        return lines
