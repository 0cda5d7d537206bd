"""The measurements behind the figures in docs/performance.md."""

GROUPS = ("flight", "docking", "ships", "latency", "crowd")
"""Modules of this package, each with a `measure` that yields figures."""
