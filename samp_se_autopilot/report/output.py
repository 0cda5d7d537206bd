"""Writing a file so that a failure leaves the old one as it was."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path

from samp_se_autopilot.documents import blaming
from samp_se_autopilot.settings import InputError


def check_output(output: Path, suffixes: Collection[str]) -> None:
    """Raise `InputError` unless it can be written. Call it before any long work."""
    if output.suffix.lower() not in suffixes:
        raise InputError(f"{output}: the name must end in {' or '.join(suffixes)}")
    with blaming(output):
        target = _target(output)
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise InputError("it exists, and is not a file that you can write to")
        folder = next(each for each in target.parents if each.exists())
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            raise InputError(f"{folder} is not a folder that you can write to")


def write_output(output: Path, content: bytes) -> None:
    with blaming(output):
        target = _target(output)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".report-{os.getpid()}")
        try:
            draft.write_bytes(content)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _target(output: Path) -> Path:
    return Path(os.path.realpath(output.expanduser()))
