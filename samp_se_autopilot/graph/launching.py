"""The graph as a launch description."""

from __future__ import annotations

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, GroupAction, OpaqueFunction, Shutdown
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from samp_se_autopilot.graph.arguments import ARGUMENTS
from samp_se_autopilot.graph.description import describe
from samp_se_autopilot.paths import PACKAGE


def launch_description(kind: str) -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(name, default_value=each.default, description=each.description)
        for name, each in ARGUMENTS[kind].items()
    ]
    # The group keeps the defaults to itself, so that only what the user gave beats params_file.
    return LaunchDescription(
        [GroupAction(declarations), OpaqueFunction(function=_nodes, args=[kind])]
    )


def _nodes(context: LaunchContext, kind: str) -> list[Node]:
    given = context.launch_configurations
    graph = describe(kind, {name: given[name] for name in ARGUMENTS[kind] if name in given})
    return [
        Node(
            package=PACKAGE,
            executable=node,
            arguments=graph.options(node),
            namespace=graph.namespace.lstrip("/") or None,  # relative, so it can be pushed deeper
            parameters=[{n: ParameterValue(v, value_type=type(v)) for n, v in values.items()}]
            if values
            else [],
            additional_env=graph.environment,
            output="screen",
            on_exit=Shutdown(reason=f"{node} has stopped") if node == graph.driver else None,
        )
        for node, values in graph.nodes.items()
    ]
