"""Pictures and frames as ROS messages."""

from __future__ import annotations

import functools
import math
import unicodedata

from geometry_msgs.msg import Point, TransformStamped
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from samp_se_autopilot.display.shapes import Colour, Form, Picture, Shape
from samp_se_autopilot.display.vehicle import Fix
from samp_se_autopilot.display.viewpoint import Viewpoint
from samp_se_autopilot.freshness import SECOND_NS, STALE_AFTER_S
from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.messages.berths import quaternion_to_ros
from samp_se_autopilot.messages.common import fill_header, fill_pose, fill_vector

FURTHEST_M = 1e8  # RViz can crash on what overflows its float32
THINNEST_M = 1e-6
SOLIDS = (Form.ARROW, Form.CUBE, Form.SPHERE, Form.TRIANGLES)
LONGEST_TEXT = 90
CLEAR_EVERY = 20  # pictures, in case the one that cleared a marker was lost
FEWEST_POINTS = {Form.LINE_STRIP: 2, Form.LINE_LIST: 2}


class Painter:
    """Each array is a whole picture, in RViz's fixed frame and with no stamp.

    So RViz needs no transform and no clock to show it, and loses nothing by missing one.
    Markers are reused, since making one costs several times as much as filling it in.
    """

    def __init__(self, frame: str) -> None:
        self._frame = frame
        self._drawn: dict[tuple[str, int], tuple[Shape, Marker]] = {}
        self._count = 0

    def paint(self, picture: Picture, view: Viewpoint) -> MarkerArray:
        """The array holds good until the next call."""
        drawn = {}
        for layer, shapes in picture.items():
            for number, shape in enumerate(shapes):
                if marker := self._marker((layer, number), shape, view):
                    drawn[layer, number] = shape, marker
        markers = [marker for _, marker in drawn.values()]
        if self._count % CLEAR_EVERY == 0 or self._drawn.keys() - drawn.keys():
            markers.insert(0, Marker(action=Marker.DELETEALL))
            markers[0].header.frame_id = self._frame
        self._drawn, self._count = drawn, self._count + 1
        return MarkerArray(markers=markers)

    def _marker(self, key: tuple[str, int], shape: Shape, view: Viewpoint) -> Marker | None:
        """None for a shape that RViz would show as an error."""
        position = view.attitude.unrotate(shape.position - view.position)
        if not math.hypot(*position, *shape.attitude, *shape.size) < FURTHEST_M:
            return None
        if shape.form in SOLIDS and min(shape.size) < THINNEST_M:
            return None
        before, marker = self._drawn.get(key, (None, None))
        if before is None or marker is None:
            marker = Marker(ns=key[0], id=key[1])
            marker.header.frame_id = self._frame
        if before is None or before.content != shape.content:
            points = list(map(_point, shape.points))
            marker.text = _legible(shape.text)
            is_blank = shape.form == Form.TEXT and not marker.text
            if is_blank or not all(points) or len(points) < FEWEST_POINTS.get(shape.form, 0):
                return None
            marker.type, marker.points = int(shape.form), points
            marker.colors = list(map(_colour, shape.colours))
        marker.color = _colour(shape.colour)
        fill_pose(marker.pose, position, view.attitude.inverse() * shape.attitude)
        fill_vector(marker.scale, shape.size)
        return marker


def transform_to_ros(fix: Fix, frame: str, now_ns: int) -> TransformStamped:
    """With the state's stamp only while that keeps to the clock: tf refuses a looping bag's."""
    is_current = abs(fix.stamp_ns - now_ns) < STALE_AFTER_S * SECOND_NS
    stamp_ns = fix.stamp_ns if is_current or not now_ns else now_ns
    message = TransformStamped(child_frame_id=frame)
    fill_header(message.header, stamp_ns, fix.world_frame or "map")
    fill_vector(message.transform.translation, fix.position)
    message.transform.rotation = quaternion_to_ros(fix.attitude)
    return message


@functools.lru_cache(maxsize=4096)
def _point(point: Vec3) -> Point | None:
    x, y, z = map(float, point)
    return Point(x=x, y=y, z=z) if math.hypot(x, y, z) < FURTHEST_M else None


@functools.lru_cache(maxsize=1024)
def _colour(colour: Colour) -> ColorRGBA:
    return ColorRGBA(r=colour.red, g=colour.green, b=colour.blue, a=colour.alpha)


def _legible(words: str) -> str:
    """RViz's font has only ASCII, so accents are dropped and other letters become ?."""
    letters = unicodedata.normalize("NFKD", words[: 2 * LONGEST_TEXT])
    bare = (each for each in letters if not unicodedata.combining(each))
    plain = "".join(each if " " <= each <= "~" else "?" for each in bare).strip()
    return plain if len(plain) <= LONGEST_TEXT else plain[: LONGEST_TEXT - 3] + "..."
