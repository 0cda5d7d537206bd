"""Draws every vehicle in or below its namespace, on /tf and `markers`."""

from __future__ import annotations

import os
from typing import Any

from samp_se_autopilot.display.settings import VisualizerSettings
from samp_se_autopilot.nodes.base import OK, BaseNode, Health
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.topics import MARKERS, TRANSFORMS


class Visualizer(BaseNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("visualizer", **options)
        self._settings = Parameters(self, self.startup_settings(VisualizerSettings()))
        self._markers, self._transforms = self.publisher(MARKERS), self.publisher(TRANSFORMS)

    def health(self) -> Health:
        return Health(OK, "nobody is watching", {})


if __name__ == "__main__":
    os.nice(10)
    run(Visualizer)
