import csv
from pathlib import Path

from samp_se_autopilot.geometry import Vec3
from samp_se_autopilot.paths import install_prefix

SAMP_SE = str(install_prefix() / "bin" / "samp-se")
ROOT = Path(__file__).parents[2]
DATA = ROOT / "test" / "data"


def read_trace(path):
    with path.open() as file:
        return [{key: float(value) for key, value in row.items()} for row in csv.DictReader(file)]


def vector(row, prefix):
    return Vec3(*(row[prefix + axis] for axis in "xyz"))
