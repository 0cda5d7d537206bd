import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Before ROS is imported: a private domain on this machine, and type checks on message fields.
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ["ROS_DOMAIN_ID"] = str(10 + os.getpid() % 60)
os.environ["ROS_PYTHON_CHECK_FIELDS"] = "1"
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # every core is busy already

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("ROS_LOG_DIR", str(tmp_path / "log"))


@pytest.fixture
def with_plugins(monkeypatch):
    """Child processes see the controllers in test/plugins too."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "plugins"), prepend=os.pathsep)


@pytest.fixture
def sourced(monkeypatch, tmp_path):
    """What sourcing a workspace would do, for wherever the package is installed."""
    import samp_se_autopilot
    from samp_se_autopilot.paths import install_prefix

    prefix = install_prefix()
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(prefix), prepend=os.pathsep)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(prefix / "lib"), prepend=os.pathsep)
    for code in reversed(samp_se_autopilot.__path__):
        monkeypatch.setenv("PYTHONPATH", str(Path(code).parent), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def ros_context():
    import rclpy

    context = rclpy.Context()
    rclpy.init(args=[], context=context)
    yield context
    context.try_shutdown()


@pytest.fixture
def ros(ros_context, tmp_path):
    from support.ros import Harness

    harness = Harness(ros_context, tmp_path)
    yield harness
    harness.close()
