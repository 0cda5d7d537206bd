"""Where the package's own files are installed, and where the user's data is kept."""

from __future__ import annotations

from pathlib import Path

import platformdirs

import samp_se_autopilot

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
