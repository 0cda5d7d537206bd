"""The measurements behind the figures in docs/performance.md."""

GROUPS = (
    "flight",
    "docking",
    "ships",
    "cuts",
    "latency",
    "crowd",
    "flotilla",
    "startup",
    "replays",
    "report",
)
"""Modules of this package, each with a `measure` that yields figures."""

ON_REQUEST = ("soak",)
"""Likewise, but too long to run unasked."""
