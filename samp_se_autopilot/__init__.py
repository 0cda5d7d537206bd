"""Flies planes in SA-MP and docks ships in Space Engineers, on ROS 2."""

from pkgutil import extend_path

# The generated msg/, srv/ and action/ exist only in the installed copy. This lets a
# checkout that comes first on sys.path (pytest, an editable install) find them.
__path__ = extend_path(__path__, __name__)
