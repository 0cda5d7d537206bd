"""Message definitions, as the rosbags library wants them."""

from __future__ import annotations

import functools

from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from samp_se_autopilot.paths import PACKAGE, install_prefix


@functools.cache
def typestore() -> Typestore:
    """ROS's own messages, and ours."""
    store, ours = get_typestore(Stores.ROS2_JAZZY), {}
    for file in (install_prefix() / "share" / PACKAGE / "msg").glob("*.msg"):
        ours.update(get_types_from_msg(file.read_text("utf-8"), f"{PACKAGE}/msg/{file.stem}"))
    store.register(ours)
    return store
