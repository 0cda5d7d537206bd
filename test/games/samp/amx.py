"""The real filterscript, compiled by the real compiler and run on the real AMX runtime."""

import os
import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from support.data import ROOT

INCLUDES = {"samp": "PAWN_INCLUDE_SAMP", "open.mp": "PAWN_INCLUDE_OPEN_MP"}

# Arguments: i is a number, f a float, s a string; capitals are written to.
SIGNATURES = {
    "CreatePlayerTextDraw": "iffs",
    "GetPlayerKeys": "iIII",
    "GetVehiclePos": "iFFF",
    "GetVehicleRotationQuat": "iFFFF",
    "GetVehicleVelocity": "iFFF",
    "HTTP": "iisss",
    "PlayerTextDrawSetString": "iis",
    "SendClientMessage": "iis",
    "SetTimer": "sii",
    "SetVehicleAngularVelocity": "ifff",
    "SetVehicleVelocity": "ifff",
    "fopen": "si",
    "fread": "iS",
    "gettime": "",
    "print": "s",
}


def compile_script(server, folder):
    """Returns the compiled file and the compiler's output, or skips the test."""
    compiler, includes = shutil.which("pawncc"), os.environ.get(INCLUDES[server])
    if not compiler or not includes:
        pytest.skip(f"needs pawncc on the PATH, and {server}'s includes in {INCLUDES[server]}")
    source, script = ROOT / "game/samp/samp_se_autopilot.pwn", folder / "script.amx"
    command = [compiler, source, f"-i{includes}", "-;+", "-(+", f"-o{script}"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
    return script, result.stdout + result.stderr


def compile_host(folder):
    tools, host = Path(shutil.which("pawncc")).resolve().parent, folder / "amx_host"
    modules = [tools / "amxFloat.so", tools / "amxString.so"]
    if not all(module.exists() for module in modules):
        pytest.skip("needs the AMX runtime's amxFloat.so and amxString.so beside pawncc")
    source = Path(__file__).with_name("amx_host.c")
    command = ["gcc", "-m32", source, *modules, f"-Wl,-rpath,{tools}", "-o", host]
    subprocess.run(command, check=True)
    return host


def to_bits(value):
    return struct.unpack("i", struct.pack("f", value))[0]


def from_bits(cell):
    return struct.unpack("f", struct.pack("i", cell))[0]


def cells(text):
    return f"{len(text) + 1} {' '.join(str(ord(each)) for each in text)} 0"


class AmxScript:
    def __init__(self, server, host, script):
        self._server = server
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._host = subprocess.Popen([host, script], text=True, bufsize=1, **pipes)

    def close(self):
        self._host.communicate()

    def call(self, name, *arguments):
        words = [f"string {cells(a)}" if isinstance(a, str) else f"cell {a}" for a in arguments]
        kind, *rest = self._ask(f"{name} {len(words)} {' '.join(reversed(words))}")
        while kind == "native":
            result = self._native(rest[0], [int(cell) for cell in rest[1:]])
            kind, *rest = self._ask(f"return {int(result or 0)}")
        assert kind == "done", f"run-time error {rest} in {name}"
        return int(rest[0])

    def _ask(self, line):
        print(line, file=self._host.stdin)
        return self._host.stdout.readline().split()

    def _string(self, address):
        return "".join(chr(int(cell)) for cell in self._ask(f"string {address}")[:-1])

    def _formatted(self, pattern, *addresses):
        pattern = self._string(pattern)
        kinds = zip(re.findall(r"%\d*([sd])", pattern), addresses, strict=True)
        values = (self._string(a) if k == "s" else int(self._ask(f"cell {a}")[0]) for k, a in kinds)
        return pattern % tuple(values)

    def _native(self, name, parameters):
        if name == "printf":
            return self._server.print(self._formatted(*parameters))
        if name == "format":
            text = self._formatted(*parameters[2:])[: parameters[1] - 1]
            return print(f"write {parameters[0]} {cells(text)}", file=self._host.stdin)

        typed = list(zip(SIGNATURES.get(name, "i" * len(parameters)), parameters, strict=False))
        read = {"i": int, "f": from_bits, "s": self._string}
        result = getattr(self._server, name)(*(read[k](cell) for k, cell in typed if k.islower()))
        outputs = [(kind, address) for kind, address in typed if kind.isupper()]
        if not outputs:
            return result
        for (kind, address), value in zip(outputs, result, strict=True):
            data = cells(value) if kind == "S" else f"1 {to_bits(value) if kind == 'F' else value}"
            print(f"write {address} {data}", file=self._host.stdin)
        return 1
