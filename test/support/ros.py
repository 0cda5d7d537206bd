"""A user's side of the ROS graph: nodes run as processes, and are reached only through ROS."""

import itertools
import os
import signal
import socket
import subprocess
import time
from contextlib import suppress

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.action import ActionClient
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter, parameter_value_to_python
from rclpy.parameter_client import AsyncParameterClient
from rclpy.qos import QoSProfile, ReliabilityPolicy

from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.graph.processes import node_command
from samp_se_autopilot.messages.common import message_type
from samp_se_autopilot.nodes import qos

PATIENCE_S = 60
_numbers = itertools.count()


class Harness:
    def __init__(self, context, folder):
        self.namespace = f"/test_{os.getpid()}_{next(_numbers)}"
        self.node = rclpy.create_node("user", namespace=self.namespace, context=context)
        self._executor = SingleThreadedExecutor(context=context)
        self._executor.add_node(self.node)
        self._folder = folder
        self._logs = {}
        self._clients = {}

    def spawn(self, command, **options):
        log = self._folder / f"process_{len(self._logs)}.log"
        with log.open("w") as file:
            process = subprocess.Popen(
                command, stdout=file, stderr=subprocess.STDOUT, start_new_session=True, **options
            )
        self._logs[process] = log
        return process

    def start(self, node, **parameters):
        return self.spawn(node_command(node, self.namespace, parameters))

    def output(self, process):
        return self._logs[process].read_text()

    def interrupt(self, process):
        """Press Ctrl-C, and return the exit status."""
        os.killpg(process.pid, signal.SIGINT)
        return self.exit_status(process)

    def exit_status(self, process, patience=PATIENCE_S):
        self.until(lambda: process.poll() is not None, patience)
        return process.returncode

    def until(self, condition, patience=PATIENCE_S):
        deadline = time.monotonic() + patience
        while not (value := condition()):
            assert time.monotonic() < deadline, "timed out"
            self._executor.spin_once(timeout_sec=0.02)
        return value

    def result(self, future):
        self.until(future.done)
        return future.result()

    @staticmethod
    def named(topic, namespace=""):
        return message_type(topic), topic.seen_from_node(namespace)

    def listen(self, kind, topic, latched=False):
        heard = []
        every = QoSProfile(depth=1000, reliability=ReliabilityPolicy.BEST_EFFORT)
        self.node.create_subscription(kind, topic, heard.append, qos.LATCHED if latched else every)
        return heard

    def set(self, node, **values):
        parameters = [Parameter(name, value=value) for name, value in values.items()]
        client = self._parameters(node)
        return self._answer(lambda: client.set_parameters_atomically(parameters)).result

    def get(self, node, name):
        client = self._parameters(node)
        return parameter_value_to_python(
            self._answer(lambda: client.get_parameters([name])).values[0]
        )

    def describe(self, node, name):
        client = self._parameters(node)
        return self._answer(lambda: client.describe_parameters([name])).descriptors[0]

    def call(self, kind, service, **fields):
        client = self._client(service, lambda: self.node.create_client(kind, service))
        self.until(client.service_is_ready)
        return self.result(client.call_async(kind.Request(**fields)))

    def send_goal(self, kind, action, feedback=None, **fields):
        client = self._client(action, lambda: ActionClient(self.node, kind, action))
        self.until(client.server_is_ready)
        return self.result(client.send_goal_async(kind.Goal(**fields), feedback))

    def outcome(self, goal):
        return self.result(goal.get_result_async()).result.outcome

    def close(self):
        for process, log in self._logs.items():
            with suppress(ProcessLookupError):  # the group is ours: it was made for this process
                os.killpg(process.pid, signal.SIGTERM)
                os.killpg(process.pid, signal.SIGCONT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            print(process.args, log.read_text(), sep="\n")  # shown if the test fails
        self._executor.shutdown()
        self.node.destroy_node()

    def _answer(self, ask):
        """A new client's first reply can be lost while DDS is still matching, so ask again."""
        for _ in range(PATIENCE_S // 5):
            future = ask()
            self._executor.spin_until_future_complete(future, timeout_sec=5)
            if future.done():
                return future.result()
        raise AssertionError("no answer")

    def _parameters(self, node):
        client = self._client(node, lambda: AsyncParameterClient(self.node, node))
        self.until(client.services_are_ready)
        return client

    def _client(self, name, make):
        if name not in self._clients:
            self._clients[name] = make()
        return self._clients[name]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class GameGraph:
    """A bridge and its controllers, as the launch file starts them, each to be killed at will."""

    def __init__(self, ros, kind, driver, folder, **arguments):
        self.port, self.secret_file = (
            free_port(),
            folder / f"config/samp_se_autopilot/{driver}/samp_se_secret.txt",
        )
        given = {"driver": driver, "namespace": ros.namespace, "port": str(self.port), **arguments}
        self._ros, self._graph = ros, describe(kind, given)
        self._diagnostics = ros.listen(DiagnosticArray, "/diagnostics")
        self.processes = {}
        for node in self._graph.nodes:
            self.start(node)
        ros.until(lambda: "listening" in ros.output(self.processes[self._graph.driver]))
        self.secret = self.secret_file.read_text().strip()

    def start(self, node):
        graph = self._graph
        command = node_command(node, graph.namespace, graph.nodes[node], *graph.options(node))
        self.processes[node] = self._ros.spawn(command)

    def diagnostic(self, key):
        name = f"{self._ros.namespace}/{self._graph.driver}"
        ours = [each.status[0] for each in self._diagnostics if each.status[0].name == name]
        return (
            next((int(pair.value) for pair in ours[-1].values if pair.key == key), 0) if ours else 0
        )

    def node_names(self):
        home, nodes = self._ros.namespace + "/", self._ros.node.get_node_names_and_namespaces()
        return sorted(
            f"{ns.removeprefix(home)}/{name}" for name, ns in nodes if ns.startswith(home)
        )
