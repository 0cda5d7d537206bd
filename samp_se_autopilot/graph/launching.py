"""The graph as a launch description."""

from __future__ import annotations

import atexit
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    ExecuteProcess,
    GroupAction,
    OpaqueFunction,
    RegisterEventHandler,
    Shutdown,
)
from launch.event_handlers import OnProcessIO
from launch.events.process import ProcessIO
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from samp_se_autopilot.discovery import discovery_environment
from samp_se_autopilot.graph import tools
from samp_se_autopilot.graph.arguments import ARGUMENTS, REPLAY_ARGUMENTS
from samp_se_autopilot.graph.description import RECORDER, describe
from samp_se_autopilot.graph.replaying import describe_playback
from samp_se_autopilot.paths import PACKAGE
from samp_se_autopilot.recording.following import READY
from samp_se_autopilot.topics import REPLAY


def launch_description(kind: str) -> LaunchDescription:
    arguments = REPLAY_ARGUMENTS if kind == "replay" else ARGUMENTS[kind]

    def actions(context: LaunchContext) -> list[Action]:
        values = context.launch_configurations
        given = {name: values[name] for name in arguments if name in values}
        return _playback(given) if kind == "replay" else _graph(kind, given)

    declarations = [
        DeclareLaunchArgument(name, default_value=each.default, description=each.description)
        for name, each in arguments.items()
    ]
    # The group keeps the defaults to itself, so that only what the user gave beats params_file.
    return LaunchDescription([GroupAction(declarations), OpaqueFunction(function=actions)])


def _graph(kind: str, given: Mapping[str, str]) -> list[Action]:
    graph = describe(kind, given)
    actions = [
        _node(
            node,
            graph.namespace,
            values,
            graph.environment,
            arguments=graph.options(node),
            on_exit=Shutdown(reason=f"{node} has stopped") if node == graph.driver else None,
        )
        for node, values in graph.nodes.items()
    ]
    if graph.recording:
        actions.append(_tool(tools.bag_record(RECORDER, *graph.recording), graph.environment))
    if graph.rviz:
        actions.append(_tool(graph.rviz, graph.environment))
    return actions


def _playback(given: Mapping[str, str]) -> list[Action]:
    scratch = tempfile.TemporaryDirectory()
    atexit.register(scratch.cleanup)
    player, rviz, controller = describe_playback(given, Path(scratch.name))
    # With RViz open, the last picture stays until the window is closed.
    local, end = discovery_environment(), Shutdown(reason="the replay is over")
    actions = [
        _node("visualizer", REPLAY, {}, local),
        _tool(player, local, on_exit=None if rviz else end),
    ]
    if rviz:
        actions.append(_tool(rviz, local, on_exit=end))
    if controller is None:
        return actions

    kind, namespace, values = controller
    node = _node("replayed_controller", namespace, values, local, arguments=[kind], on_exit=end)

    def play_when_ready(said: ProcessIO) -> ExecuteProcess | None:
        return _tool(tools.bag_resume(), local) if READY.encode() in said.text else None

    heard = OnProcessIO(target_action=node, on_stdout=play_when_ready, on_stderr=play_when_ready)
    return [*actions, RegisterEventHandler(heard), node]


def _node(
    executable: str,
    namespace: str,
    values: Mapping[str, Any],
    environment: Mapping[str, str],
    **options: Any,
) -> Node:
    typed = {name: ParameterValue(value, value_type=type(value)) for name, value in values.items()}
    return Node(
        package=PACKAGE,
        executable=executable,
        namespace=namespace.lstrip("/") or None,  # relative, so it can be pushed deeper
        parameters=[typed] if typed else [],
        additional_env=environment,
        output="screen",
        **options,
    )


def _tool(command: Sequence[str], environment: Mapping[str, str], **options: Any) -> ExecuteProcess:
    return ExecuteProcess(cmd=list(command), additional_env=environment, output="screen", **options)
