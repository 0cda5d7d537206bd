"""Ships through one Space Engineers bridge, all told to dock in the same tick."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence
from contextlib import closing

from samp_se_autopilot.bench.bridged import Bridged, Usage, bridged, waiting
from samp_se_autopilot.bench.figure import Figure
from samp_se_autopilot.bench.headless import shipped_dockings
from samp_se_autopilot.bench.space_game import DELAY, PERIOD_S, SpaceGame
from samp_se_autopilot.docking.goals import Code, Outcome
from samp_se_autopilot.docking.settings import DockingSettings
from samp_se_autopilot.sim.batch import run_cases
from samp_se_autopilot.sim.conditions import with_station
from samp_se_autopilot.sim.docking_case import DockingCase

SHIPS = 10
SETTLING_S = 3.0  # between joining and being told to dock


def measure() -> Iterator[Figure]:
    name = f"{SHIPS} ships at once"
    cases = [with_station(c)._replace(delay_ticks=DELAY) for c in shipped_dockings("docking")]
    cases = cases[:: len(cases) // SHIPS][:SHIPS]
    alone = [score.time_s for score in run_cases(cases, DockingSettings())]
    with bridged("docking", "space_engineers") as bridge, closing(ready(bridge, cases)) as game:
        usage = Usage(bridge.running)
        game.order("dock", "dock")
        for _ in waiting("every ship to dock"):
            game.tick()
            if not game.flying:
                break
        cores, megabytes = sum(usage.cores().values()), usage.megabytes()

    scores = [ship.scorer.score(Outcome(Code.SUCCEEDED, "")) for ship in game.ships]
    answers = [seconds for ship in game.ships for seconds in ship.answer_s.values()]
    missed = sum(ship.missed for ship in game.ships)
    yield Figure(f"{name}: missed ticks", missed, f"of {len(answers)}")
    yield Figure(f"{name}: answer, median", 1000 * statistics.median(answers), "ms")
    yield Figure(f"{name}: answer, longest", 1000 * max(answers), "ms")
    in_time = statistics.fmean(seconds < PERIOD_S for seconds in answers)
    yield Figure(f"{name}: answered before the next state", 100 * in_time, "%")
    yield Figure(f"{name}: clean", sum(not score.faults for score in scores), f"of {SHIPS}")
    together = statistics.geometric_mean(score.time_s for score in scores)
    yield Figure(f"{name}: time, against alone", together, "s", statistics.geometric_mean(alone))
    yield Figure(f"{name}: processor", cores, "cores")
    yield Figure(f"{name}: memory", megabytes, "MB")


def ready(bridge: Bridged, cases: Sequence[DockingCase]) -> SpaceGame:
    """With a planner listening for each ship."""
    game = SpaceGame(bridge, cases)
    game.tick()
    game.order("list")
    for _ in waiting("the planners"):
        game.tick()
        if all(ship.said for ship in game.ships):
            break
    for _ in range(round(SETTLING_S / PERIOD_S)):
        game.tick()
    return game
