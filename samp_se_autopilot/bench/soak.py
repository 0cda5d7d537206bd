"""An hour of pilots joining and leaving, in turbulence: do memory and latency stay flat?"""

from __future__ import annotations

import random
from collections.abc import Iterator

from samp_se_autopilot.bench.bridged import Usage, bridged
from samp_se_autopilot.bench.crowd import board, in_time, median_reply_ms
from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.samp_game import PERIOD_S, SampGame

PILOTS, PLAYER_IDS = 20, 200
CHANGE_EVERY_S = 2.0
SPELLS, SPELL_S = 6, 600.0


def measure() -> Iterator[Figure]:
    draw = random.Random(1)
    with bridged("flight", "samp", turbulence="light") as bridge:
        game = SampGame(bridge)
        board(game, PILOTS)
        for spell in range(1, SPELLS + 1):
            usage, ticks, longest_wait = Usage(bridge.running), [], 0
            for tick in range(round(SPELL_S / PERIOD_S)):
                if tick % round(CHANGE_EVERY_S / PERIOD_S) == 0:
                    game.leave(draw.choice(list(game.pilots)))
                    game.board(draw.choice([n for n in range(PLAYER_IDS) if n not in game.pilots]))
                ticks.append(game.tick())
                waits = (each.world.frame for each in game.pilots.values() if not each.is_flown)
                longest_wait = max(longest_wait, *waits, 0)
            name = f"soak, to minute {spell * SPELL_S / 60:g}"
            yield Figure(f"{name}: in time", in_time(ticks), "%")
            yield Figure(f"{name}: reply, median", median_reply_ms(ticks), "ms")
            yield Figure(f"{name}: longest wait to be flown", longest_wait * PERIOD_S, "s")
            yield Figure(f"{name}: processor", sum(usage.cores().values()), "cores")
            yield Figure(f"{name}: memory", usage.megabytes(), "MB")
