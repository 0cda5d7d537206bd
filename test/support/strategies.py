import math

from hypothesis import strategies as st

from samp_se_autopilot.geometry import Quat, Vec3


def vectors(size):
    component = st.floats(-size, size)
    return st.builds(Vec3, component, component, component)


angles = st.floats(-math.pi, math.pi)
attitudes = st.builds(Quat.from_euler, angles, angles, angles)
directions = vectors(1).filter(lambda vector: vector.length() > 0.01).map(Vec3.unit)
