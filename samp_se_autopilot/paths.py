"""Where the package's own files are installed, and where the user's data is kept."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs

import samp_se_autopilot
from samp_se_autopilot.settings import InputError

PACKAGE = samp_se_autopilot.__name__


def install_prefix() -> Path:
    """The venv or workspace, found from the code so that nothing has to be sourced."""
    for code in samp_se_autopilot.__path__:
        for prefix in Path(code).parents:
            if (prefix / "share" / PACKAGE).is_dir():
                return prefix
    raise FileNotFoundError(f"share/{PACKAGE} is missing: install with make, pip or colcon")


def config_folder() -> Path:
    return install_prefix() / "share" / PACKAGE / "config"


def data_folder(namespace: str) -> Path:
    """A vehicle's own folder. ROS allows only letters, digits and _ in a namespace's parts."""
    return platformdirs.user_data_path(PACKAGE) / namespace.strip("/")


def check_unused(folder: Path) -> None:
    """Raise `InputError` unless a new bag can go there."""
    if os.path.lexists(folder):
        raise InputError(f"{folder} exists already, and a bag is never overwritten")
    parent = next(each for each in folder.absolute().parents if each.exists())
    if not (parent.is_dir() and os.access(parent, os.W_OK)):
        raise InputError(f"{folder} cannot be made: {parent} is not a folder that you can write to")
