"""Draws every vehicle in or below its namespace, on /tf and `markers`."""

from __future__ import annotations

import functools
import os
import time
from collections.abc import Iterator
from typing import Any

from geometry_msgs.msg import TransformStamped
from rclpy.subscription import Subscription
from tf2_msgs.msg import TFMessage

from samp_se_autopilot.display.markers import Painter, transform_to_ros
from samp_se_autopilot.display.scene import KINDS, Scene
from samp_se_autopilot.display.settings import VisualizerSettings, body_frame, view_frame
from samp_se_autopilot.display.vehicle import NO_FIX, Vehicle
from samp_se_autopilot.freshness import SECOND_NS
from samp_se_autopilot.nodes.base import OK, WARN, BaseNode, Health
from samp_se_autopilot.nodes.parameters import Parameters
from samp_se_autopilot.nodes.process import run
from samp_se_autopilot.topics import MARKERS, TRANSFORMS, Topic

NICENESS = 10
MOST_OF_A_CORE = 0.25  # for drawing; pictures are skipped to keep within it


class Visualizer(BaseNode):
    def __init__(self, **options: Any) -> None:
        super().__init__("visualizer", **options)
        settings = self.startup_settings(VisualizerSettings())
        self._settings = Parameters(self, settings, apply=self._apply)
        self._home = self.get_namespace().rstrip("/")
        self._scene, self._painter = Scene(self._home), Painter(view_frame(self._home))
        self._listening: dict[tuple[Vehicle, Topic], Subscription] = {}
        self._framed_by_others: tuple[str, ...] = ()
        self._resting_until = 0.0

        self._markers, self._transforms = self.publisher(MARKERS), self.publisher(TRANSFORMS)
        self._easel = self.every(1 / settings.frame_rate, self._draw)
        self._easel.cancel()

    def _apply(self, settings: VisualizerSettings, _: object) -> None:
        self._easel.timer_period_ns = round(SECOND_NS / settings.frame_rate)

    def report(self) -> None:
        """Nobody tells a publisher of its subscribers, or a node of new topics, so look."""
        if self._markers.get_subscription_count() or self._transforms.get_subscription_count():
            self._survey()
            if self._easel.is_canceled():
                self._easel.reset()
        else:
            self._easel.cancel()
            self._scene = Scene(self._home)
        self._listen()
        super().report()

    def _survey(self) -> None:
        topics = self.get_topic_names_and_types()

        def published(topic: Topic) -> list[str]:
            """The namespaces that have it. One is listed even while only we subscribe to it."""
            names = [name for name, types in topics if topic.type in types]
            ours = [name for name in names if name.startswith(f"{self._home}/")]
            alike = [name for name in ours if name.endswith(f"/{topic.name}")]
            return [name.rpartition("/")[0] for name in alike if self.count_publishers(name)]

        self._scene.enrol({each: kind for kind in KINDS for each in published(kind.STATE)})
        # A vehicle with a nearer visualizer has its frame from that one.
        nearer = [each for each in published(MARKERS) if each != self._home]
        self._framed_by_others = tuple(f"{each}/" for each in nearer)

    def _listen(self) -> None:
        vehicles, followed = self._scene.vehicles.values(), self._scene.followed
        wanted = {(vehicle, vehicle.STATE) for vehicle in vehicles}
        if followed and followed in vehicles and self._markers.get_subscription_count():
            wanted |= {(followed, topic) for topic in followed.REASONING}
        for key in self._listening.keys() - wanted:
            self.destroy_subscription(self._listening.pop(key))
        for vehicle, topic in wanted - self._listening.keys():
            keep = functools.partial(vehicle.inbox.unread.__setitem__, topic)
            # Best effort even for what is latched, so that no publisher ever resends for us.
            newest = topic._replace(delivery="newest")
            self._listening[vehicle, topic] = self.subscribe(newest, keep, f"{vehicle.namespace}/")

    def _draw(self) -> None:
        if (now := time.monotonic()) < self._resting_until:
            return
        scene, followed, began = self._scene, self._scene.followed, time.thread_time()
        scene.advance(now, self._settings.settings)
        if scene.followed is not followed:
            self._listen()
        if self._transforms.get_subscription_count():
            self._transforms.publish(TFMessage(transforms=list(self._frames())))
        if self._markers.get_subscription_count():
            self._markers.publish(self._painter.paint(scene.picture(), scene.view))
        self._resting_until = now + (time.thread_time() - began) / MOST_OF_A_CORE

    def _frames(self) -> Iterator[TransformStamped]:
        scene, now_ns = self._scene, self.get_clock().now().nanoseconds
        fix = (scene.followed and scene.followed.fix) or NO_FIX
        view = fix._replace(position=scene.view.position, attitude=scene.view.attitude)
        yield transform_to_ros(view, view_frame(self._home), now_ns)
        for vehicle, fix in scene.present.items():
            if not f"{vehicle.namespace}/".startswith(self._framed_by_others):
                yield transform_to_ros(fix, body_frame(vehicle.namespace), now_ns)

    def health(self) -> Health:
        scene, follow = self._scene, self._settings.settings.follow
        values: dict[str, object] = {
            "vehicles": len(scene.present),
            "rejected_states": sum(each.rejected for each in scene.vehicles.values()),
        }
        if self._easel.is_canceled():
            return Health(OK, "nobody is watching", values)
        if not (scene.present and scene.followed):
            return Health(WARN, "there is no vehicle to draw", values)
        following = f"following {scene.followed.namespace or '/'}"
        if follow and not scene.named(follow):
            return Health(WARN, f"{following}, since there is no {follow}", values)
        return Health(OK, following, values)


if __name__ == "__main__":
    os.nice(NICENESS)  # before ROS starts its threads, which inherit it
    run(Visualizer)
