"""Draws every vehicle in or below its namespace, on /tf and `markers`."""

from __future__ import annotations

import functools
import os
import time
from typing import Any

from rclpy.subscription import Subscription
from tf2_msgs.msg import TFMessage

from samp_se_autopilot.display.markers import Painter, transform_to_ros
from samp_se_autopilot.display.scene import KINDS, Scene
from samp_se_autopilot.display.settings import VisualizerSettings, body_frame, view_frame
from samp_se_autopilot.display.vehicle import Fix, Vehicle
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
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
        self._framed_by_others: list[str] = []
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
        kinds = {
            **{name: kind.STATE.type for name, kind in KINDS.items()},
            MARKERS.name: MARKERS.type,
        }
        states, self._framed_by_others = [], []
        for topic, types in self.get_topic_names_and_types():
            namespace, _, name = topic.rpartition("/")
            is_ours = topic.startswith(f"{self._home}/") and types == [kinds.get(name)]
            # A topic is listed for as long as anyone subscribes, and we are among those.
            if not (is_ours and self.count_publishers(topic)):
                continue
            if name != MARKERS.name:
                states.append(topic)
            elif namespace != self._home:  # it has a visualizer of its own
                self._framed_by_others.append(f"{namespace}/")
        self._scene.enrol(states)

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
        if scene.present and self._transforms.get_subscription_count():
            self._publish_frames()
        if self._markers.get_subscription_count():
            self._markers.publish(self._painter.paint(scene.picture(), scene.view))
        self._resting_until = now + (time.thread_time() - began) / MOST_OF_A_CORE

    def _publish_frames(self) -> None:
        scene, frames, now_ns = self._scene, [], self.get_clock().now().nanoseconds
        for vehicle, fix in scene.present.items():
            world, stamp_ns = fix.world_frame or "map", _stamp(fix, now_ns)
            if not f"{vehicle.namespace}/".startswith(tuple(self._framed_by_others)):
                body = body_frame(vehicle.namespace)
                frames.append(transform_to_ros(world, body, fix.position, fix.attitude, stamp_ns))
            if vehicle is scene.followed and (view := scene.view):
                pose = view.position, view.attitude
                frames.append(transform_to_ros(world, view_frame(self._home), *pose, stamp_ns))
        self._transforms.publish(TFMessage(transforms=frames))

    def health(self) -> Health:
        scene, follow = self._scene, self._settings.settings.follow
        values: dict[str, object] = {
            "vehicles": len(scene.present),
            "rejected_states": sum(each.rejected for each in scene.vehicles.values()),
        }
        if self._easel.is_canceled():
            return Health(OK, "nobody is watching", values)
        if not scene.followed:
            return Health(WARN, "there is no vehicle to draw", values)
        following = f"following {scene.followed.namespace or '/'}"
        if follow and not scene.named(follow):
            return Health(WARN, f"{following}, since there is no {follow}", values)
        return Health(OK, following, values)


def _stamp(fix: Fix, now_ns: int) -> int:
    """The state's, while it keeps to our clock. Listeners would refuse a looping bag's as old."""
    is_current = abs(fix.stamp_ns - now_ns) < STALE_AFTER_S * SECOND_NS
    return fix.stamp_ns if is_current or not now_ns else now_ns


if __name__ == "__main__":
    os.nice(NICENESS)  # before ROS starts its threads, which inherit it
    run(Visualizer)
