"""The real plugin, compiled against the stand-in game and run as a process."""

import json
import shutil
import subprocess
import threading
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.data import ROOT


def compile_game(folder):
    if not (shutil.which("mcs") and shutil.which("mono")):
        pytest.skip("needs Mono: apt install mono-mcs")
    sources = [*ROOT.glob("game/space_engineers/*.cs"), *Path(__file__).parent.glob("*.cs")]
    subprocess.run(["mcs", "-warnaserror", f"-out:{folder / 'game.exe'}", *sources], check=True)
    return folder / "game.exe"


class Game:
    def __init__(self, program, user_data, role):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        command = ["mono", program, user_data, role]
        self._process = subprocess.Popen(command, encoding="utf-8", bufsize=1, **pipes)
        self.heard = defaultdict(list)
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        for line in self._process.stdout:
            kind, _, text = line.rstrip("\n").partition(" ")
            is_state = text.startswith("{")
            self.heard[kind].append(SimpleNamespace(**json.loads(text)) if is_state else text)

    @property
    def now(self):
        return self.heard["state"][-1]

    def act(self, *words):
        print(*words, file=self._process.stdin)

    def close(self):
        self._process.stdin.close()
        self._reader.join()
        assert self._process.wait() == 0
        assert self.heard["log"] == []
