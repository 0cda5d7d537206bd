"""Running a node as a process."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import rclpy
from rclpy.executors import Executor
from rclpy.experimental import EventsExecutor
from rclpy.signals import SignalHandlerOptions

from samp_se_autopilot.discovery import profile_environment
from samp_se_autopilot.nodes.base import BaseNode
from samp_se_autopilot.settings import InputError

WAKE_S = 0.25  # Python handles a signal only between waits
FAREWELL_S = 0.1  # for a release, and the results of goals, to go out


@contextmanager
def ros_executor(arguments: list[str] | None = None) -> Iterator[Executor]:
    # rclpy's own signal handlers would shut down before a last release could be published.
    rclpy.init(args=arguments, signal_handler_options=SignalHandlerOptions.NO)
    executor = EventsExecutor()
    try:
        yield executor
    finally:
        executor.shutdown()
        rclpy.try_shutdown()


def spin_for(executor: Executor, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        executor.spin_once(timeout_sec=left)


def catch_stop_signals() -> list[int]:
    """From now on, requests to stop only add themselves to the list returned."""
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
        # Python drops its handlers as it exits, and a second request would then be fatal.
        atexit.register(signal.signal, number, signal.SIG_IGN)
    return signals


def run(make_node: Callable[[], BaseNode]) -> None:
    signals = catch_stop_signals()
    os.environ.update(profile_environment())  # for a node that was started by hand
    with ros_executor() as executor:
        try:
            node = make_node()
        except InputError as error:
            sys.exit(f"error: {error}")
        executor.add_node(node)
        node.start()
        gc.freeze()  # or each full collection would stop to walk all that was imported
        try:
            while not signals:
                spin_for(executor, WAKE_S)
        finally:
            with closing(node):
                node.stop()
                spin_for(executor, FAREWELL_S)
