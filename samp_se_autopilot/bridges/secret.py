"""The secret that a bridge shares with its game."""

from __future__ import annotations

import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from samp_se_autopilot.documents import blaming
from samp_se_autopilot.paths import PACKAGE
from samp_se_autopilot.settings import InputError

FILE_NAME = "samp_se_secret.txt"
KEY_DIGITS = 32


class Secret(NamedTuple):
    """A key for each direction, so that whoever answers the game cannot just repeat its key."""

    game_key: str
    bridge_key: str


def secret_path(setting: str, game: str) -> Path:
    return Path(setting or platformdirs.user_config_path(PACKAGE) / game / FILE_NAME).expanduser()


def load_secret(path: Path) -> Secret:
    """Read the file, which is made on first use, and which only its owner can read."""
    with blaming(path):
        if not path.exists():
            _create(path)
        with path.open(encoding="utf-8-sig") as file:
            digits = file.read(1000).strip().lower()
        if not re.fullmatch(f"[0-9a-f]{{{2 * KEY_DIGITS}}}", digits):
            raise InputError(
                f"must hold {2 * KEY_DIGITS} hex digits; delete it to get a new secret"
            )
    return Secret(digits[:KEY_DIGITS], digits[KEY_DIGITS:])


def _create(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:  # private from the start
        print(secrets.token_hex(KEY_DIGITS), file=draft, flush=True)
        with suppress(FileExistsError):  # another bridge was first
            path.hardlink_to(draft.name)
