"""Thin shells that convert, call and publish. Only this package imports rclpy."""

import os

# Our matrices are tiny, and NumPy's pool of threads would spin for 0.2 s in each node as it starts.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
