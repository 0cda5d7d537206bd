"""The qualities of service that our topics use."""

from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy

from samp_se_autopilot.topics import Delivery

STREAM = QoSProfile(depth=1)
"""To publish states and commands: reliable, so that any subscriber matches, and never latched."""

NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
"""To subscribe to them: any publisher matches, and a backlog is never flown on."""

RECENT = QoSProfile(depth=3, reliability=ReliabilityPolicy.BEST_EFFORT)
"""To subscribe to ship states, whose answers are not due for a few ticks yet."""

EVERY = QoSProfile(depth=32, reliability=ReliabilityPolicy.BEST_EFFORT)
"""To subscribe to ship commands, each of which is meant for a tick of its own."""

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
"""For what changes seldom. It is also repeated, since bags lose latched messages on seeking."""

EVENTS = QoSProfile(depth=20)
"""For what happens once: none is lost, and none is told again to a latecomer."""

BACKLOG = QoSProfile(depth=10_000)
"""To record or replay, where a message that comes late is better than one lost."""

TO_PUBLISH: dict[Delivery, QoSProfile] = {
    "newest": STREAM,
    "recent": STREAM,
    "every": STREAM,
    "latched": LATCHED,
    "events": EVENTS,
}
TO_SUBSCRIBE: dict[Delivery, QoSProfile] = {
    **TO_PUBLISH,
    "newest": NEWEST,
    "recent": RECENT,
    "every": EVERY,
}
