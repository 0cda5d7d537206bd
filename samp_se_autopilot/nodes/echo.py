"""The benchmark's baseline: a bare rclpy node that sends each state straight back."""

from __future__ import annotations

from contextlib import suppress

import rclpy
from nav_msgs.msg import Odometry
from rclpy.executors import ExternalShutdownException

from samp_se_autopilot.msg import ShipState
from samp_se_autopilot.nodes import qos


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("echo")
    topic = node.declare_parameter("topic", "odom").value
    kind = Odometry if topic == "odom" else ShipState
    answers = node.create_publisher(kind, "echo", qos.STREAM)
    node.create_subscription(kind, topic, answers.publish, qos.NEWEST)
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)


if __name__ == "__main__":
    main()
