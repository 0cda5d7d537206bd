"""Making plans in another process, so that no control step waits on the solver or dies with it."""

from __future__ import annotations

import atexit
import functools
import os
import queue
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from samp_se_autopilot.docking.optimal.plan import Plan
from samp_se_autopilot.docking.optimal.planning import Request, make_plan, preparations

HUNG_S = 20.0


class PlanSolver:
    """One request at a time. A process that dies or hangs fails its request, and is replaced."""

    def __init__(self, only_when_idle: bool) -> None:
        self._only_when_idle = only_when_idle
        self._requests: queue.SimpleQueue[tuple[Request, Future[Plan | None]]] = queue.SimpleQueue()
        self._start()
        atexit.register(self._stop)
        threading.Thread(target=self._relay, daemon=True).start()

    def __call__(self, request: Request) -> Future[Plan | None]:
        answer: Future[Plan | None] = Future()
        self._requests.put((request, answer))
        return answer

    def _relay(self) -> None:
        while True:
            request, answer = self._requests.get()
            if not answer.set_running_or_notify_cancel():
                continue
            try:
                self._pipe.send(request)
                if not self._pipe.poll(HUNG_S):
                    raise TimeoutError("the solver hangs")
                answer.set_result(self._pipe.recv())
            except (OSError, EOFError) as error:
                answer.set_exception(error)
                self._stop()
                self._start()

    def _start(self) -> None:
        self._pipe, theirs = Pipe()
        # Ctrl-C is the planner's, so the child inherits it blocked; it ends when the pipe closes.
        # In a session of its own, Linux would give it a full share, whatever its priority.
        unblocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-m", __name__, str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
            )
        signal.pthread_sigmask(signal.SIG_SETMASK, unblocked)
        if self._only_when_idle:  # were it only nice, Linux would leave it a core to itself
            os.sched_setscheduler(self.process.pid, os.SCHED_IDLE, os.sched_param(0))

    def _stop(self) -> None:
        self.process.kill()
        self.process.wait()


@functools.cache
def shared_solver(in_a_crowd: bool) -> PlanSolver:
    """The planners of a fleet take turns at one, which has only the time that they leave."""
    return PlanSolver(only_when_idle=in_a_crowd)


def _serve(pipe: Connection) -> None:
    chores = preparations()
    try:
        while True:
            while chores and not pipe.poll():
                chores.pop(0)()
            pipe.send(make_plan(pipe.recv()))
    except (EOFError, ConnectionError):
        return


if __name__ == "__main__":
    _serve(Connection(int(sys.argv[1])))
