"""Pilots through one SA-MP bridge: each crowd boards all at once, beside those who are flying."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence

from samp_se_autopilot.bench.bridged import Usage, bridged, waiting
from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.samp_game import PERIOD_S, SampGame, Tick

CROWDS = (5, 25, 50, 75, 100, 125, 150)
STEADY_S = 20.0
HOLDS_PERCENT = 99.9


def measure() -> Iterator[Figure]:
    with bridged("flight", "samp") as bridge:
        game, most = SampGame(bridge), 0
        for size in CROWDS:
            name, already = f"SA-MP, {size} planes", len(game.pilots)
            boarding = board(game, size)
            if already:
                yield Figure(f"{name}: time to board", len(boarding) * PERIOD_S, "s")
                yield Figure(f"{name}: in time while boarding", in_time(boarding), "%")
            usage = Usage(bridge.running)
            steady = [game.tick() for _ in range(round(STEADY_S / PERIOD_S))]
            yield Figure(f"{name}: in time", in_time(steady), "%")
            yield Figure(f"{name}: reply, median", median_reply_ms(steady), "ms")
            yield Figure(f"{name}: processor", sum(usage.cores().values()), "cores")
            yield Figure(f"{name}: memory", usage.megabytes(), "MB")
            if in_time(steady) < HOLDS_PERCENT and size > 50:
                break
            most = size
        yield Figure("SA-MP: most planes held", most, "planes")


def board(game: SampGame, size: int) -> list[Tick]:
    for player in range(len(game.pilots), size):
        game.board(player)
    ticks = []
    for _ in waiting("every pilot to be flown"):
        ticks.append(game.tick())
        if game.are_all_flown:
            break
    return ticks


def in_time(ticks: Sequence[Tick]) -> float:
    return 100 * sum(each.answered for each in ticks) / sum(each.expected for each in ticks)


def median_reply_ms(ticks: Sequence[Tick]) -> float:
    return 1000 * statistics.median(each.reply_s for each in ticks)
