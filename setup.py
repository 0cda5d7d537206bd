"""Lets pip run the same CMakeLists.txt as colcon.

With ROS sourced, it builds against that ROS and asks for no ROS wheels: the two cannot be
mixed. Otherwise it uses the wheels that ROS_WHEELS names, pinned in requirements/.
"""

import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

NAME = "samp_se_autopilot"
PYTHON = sysconfig.get_python_version()
SITE = f"lib/python{PYTHON}/site-packages"
ROS_IS_SOURCED = bool(os.environ.get("ROS_DISTRO") and os.environ.get("AMENT_PREFIX_PATH"))
WHEELS = os.environ.get("ROS_WHEELS") or "kilted"
WHEELS_PYTHON = Path(".python-version").read_text().strip()
LIBRARIES = {
    "Jinja2": "3.1.6",
    "matplotlib": "3.11",
    "numpy": "2.6",
    "Pillow": "13.1",
    "platformdirs": "4.16",
    "psutil": "7.2",
    "PyYAML": "6.0.5",
    "rich": "15",
}
ONLY_ON_PYPI = ["casadi>=3.8.2", "rosbags~=0.11.11"]


def libraries():
    if not ROS_IS_SOURCED:
        return [f"{name}>={version}" for name, version in LIBRARIES.items()]
    # ROS was compiled against the system's NumPy, and a newer library must not bring in another.
    ask = [sys._base_executable, "-c", "import numpy; print(numpy.__version__)"]
    numpy = subprocess.check_output(ask, env=build_environment(), text=True)
    return [*LIBRARIES, f"numpy=={numpy.partition('.')[0]}.*"]


def pinned(suffix=""):
    if ROS_IS_SOURCED:
        return []
    if PYTHON != WHEELS_PYTHON:
        sys.exit(
            f"With no ROS sourced, {NAME} needs Python {WHEELS_PYTHON}, the newest that the ROS "
            f"wheels are built for. This is {PYTHON}."
        )
    if WHEELS not in ("jazzy", "kilted"):
        sys.exit(f"ROS_WHEELS must be jazzy or kilted, not {WHEELS!r}")
    lines = Path(f"requirements/{WHEELS}{suffix}.txt").read_text().splitlines()
    return [line for line in lines if not line.startswith("#")]


def build_environment():
    if ROS_IS_SOURCED:
        # An isolated build hides the sourced ROS's Python packages, and the system's.
        prefixes = os.environ["AMENT_PREFIX_PATH"].split(os.pathsep)
        return dict(os.environ, PYTHONPATH=os.pathsep.join(f"{each}/{SITE}" for each in prefixes))
    import ament_package

    ros = str(Path(ament_package.__file__).parents[4])  # isolated builds do not use sys.prefix
    return dict(os.environ, AMENT_PREFIX_PATH=ros, CMAKE_PREFIX_PATH=ros)


class AmentBuild(build_ext):
    def run(self):
        self.work = tempfile.TemporaryDirectory()  # lives until the wheel is written
        prefix = Path(self.work.name, "install")
        # ROS's generators need the system's packages, which a venv may not see.
        python = sys._base_executable if ROS_IS_SOURCED else sys.executable
        definitions = {
            "BUILD_TESTING": "OFF",
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_INSTALL_PREFIX": prefix,
            "CMAKE_INSTALL_RPATH": "$ORIGIN",
            "PYTHON_INSTALL_DIR": SITE,
            "Python3_EXECUTABLE": python,
        }
        options = [f"-D{name}={value}" for name, value in definitions.items()]
        for source in ["."] if ROS_IS_SOURCED else [".", "wheel_extras/tf2_msgs"]:
            build = tempfile.mkdtemp(dir=self.work.name)
            for step in (
                ["-S", source, "-B", build, "-GNinja", *options],
                ["--build", build, "-t", "install"],
            ):
                subprocess.run(["cmake", *step], env=build_environment(), check=True)

        # The venv is the ament prefix. All that CMake installed goes there as data, except
        # our own modules and command, which setuptools installs (or links, if editable).
        for path in prefix.rglob("*"):
            name = path.relative_to(prefix)
            ours = name.is_relative_to(SITE) and name.relative_to(SITE).exists()
            junk = path.suffix == ".pyc" or path.parent.suffix == ".egg-info"
            if path.is_file() and not (ours or junk or name.is_relative_to("bin")):
                self.distribution.data_files.append((str(name.parent), [str(path)]))
        if self.editable_mode:  # setuptools leaves data files out of editable wheels
            self.run_command("install_data")


setup(
    version=ElementTree.parse("package.xml").findtext("version"),
    setup_requires=[] if ROS_IS_SOURCED else ["catkin_pkg", "cmake>=4.5", *pinned("-build")],
    install_requires=[*libraries(), *ONLY_ON_PYPI, *pinned()],
    packages=find_packages(include=[f"{NAME}*"]),
    package_dir={"": "."},  # makes an editable install a plain .pth, which extend_path needs
    package_data={"": ["*.csv", "*.jinja", "py.typed"]},
    include_package_data=False,  # or editable builds refuse the absolute paths above
    data_files=[(f"share/{NAME}", ["package.xml"])],  # if empty, install_data is skipped
    ext_modules=[Extension(f"{NAME}._ament", [])],  # never built; makes it a platform wheel
    cmdclass={"build_ext": AmentBuild},
)
