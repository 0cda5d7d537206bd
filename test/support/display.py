"""The visualizer's scene without its node, shown what a headless run publishes."""

import functools

from visualization_msgs.msg import Marker

from samp_se_autopilot.display.markers import Painter
from samp_se_autopilot.display.plane import Plane
from samp_se_autopilot.display.scene import Scene
from samp_se_autopilot.display.settings import VisualizerSettings
from samp_se_autopilot.flight.state import PlaneState
from samp_se_autopilot.geometry import IDENTITY, ZERO, Vec3
from samp_se_autopilot.messages.common import pose_from_ros, vector_from_ros
from samp_se_autopilot.messages.flight import plane_state_to_ros


def odometry(seconds, position=None, velocity=Vec3(50.0, 0.0, 0.0), attitude=IDENTITY):
    """By default, of a plane that flies east at 300 m."""
    position = position or Vec3(0.0, 0.0, 300.0) + velocity * seconds
    state = PlaneState(round(seconds * 1e9), position, attitude, velocity)
    return plane_state_to_ros(state, "map", "base_link")


def texts(markers):
    return " | ".join(each.text for each in markers if each.text)


class Screen:
    """Keeps markers as RViz would, and refuses what RViz would show as an error."""

    def __init__(self, kind=Plane, namespaces=("",), **settings):
        self.scene, self.settings = Scene(""), VisualizerSettings(**settings)
        self.scene.enrol(dict.fromkeys(namespaces, kind))
        self.time, self.shown, self._painter = 0.0, {}, Painter("view")

    def hear(self, topic, message, namespace=""):
        self.scene.vehicles[namespace].inbox.unread[topic] = message

    def advance(self, seconds=0.05):
        self.time += seconds
        self.scene.advance(self.time, self.settings)

    def draw(self, seconds=0.05):
        self.advance(seconds)
        markers = self._painter.paint(self.scene.picture(), self.scene.view).markers
        assert len({(each.ns, each.id) for each in markers}) == len(markers)
        for marker in markers:
            if marker.action == Marker.DELETEALL:
                self.shown.clear()
            else:
                _check(marker)
                self.shown[marker.ns, marker.id] = marker
        return self

    def layer(self, name, kind=None):
        chosen = (each for each in self.shown.values() if each.ns == name)
        return [each for each in chosen if kind in (None, each.type)]

    @property
    def layers(self):
        return {name for name, _ in self.shown}

    def places(self, marker):
        """Of its points in the world, or else of its middle."""
        (position, attitude), view = pose_from_ros(marker.pose), self.scene.view
        points = [vector_from_ros(each) for each in marker.points] or [ZERO]
        if marker.type == Marker.TRIANGLE_LIST:
            points = map(functools.partial(Vec3.times, vector_from_ros(marker.scale)), points)
        in_view = (position + attitude.rotate(each) for each in points)
        return [view.position + view.attitude.rotate(each) for each in in_view]


def _check(marker):
    position, attitude = pose_from_ros(marker.pose)
    points = [position, vector_from_ros(marker.scale), *map(vector_from_ros, marker.points)]
    assert all(each.length() < 1e9 for each in points), marker.ns
    assert abs(attitude.w) <= 1
    assert marker.color.a > 0
    assert len(marker.colors) in (0, len(marker.points))
    if marker.type == Marker.TEXT_VIEW_FACING:
        assert marker.text.strip()
        assert marker.text.isascii()
        assert marker.text.isprintable()
    elif marker.type in (Marker.LINE_STRIP, Marker.LINE_LIST):
        assert len(marker.points) >= 2
        assert marker.type == Marker.LINE_STRIP or len(marker.points) % 2 == 0
    else:
        assert marker.scale.x * marker.scale.y * marker.scale.z > 0, marker.ns
        assert marker.type != Marker.TRIANGLE_LIST or len(marker.points) % 3 == 0
