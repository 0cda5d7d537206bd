"""Two machines on one cable, made of Linux namespaces. They can reach only each other."""

import os
import shutil
import subprocess
import uuid
from contextlib import contextmanager
from pathlib import Path

import pytest

# With shared memory or an id in common, DDS would find a way round the cable.
BOOT = """
mount -t tmpfs tmpfs /dev/shm
if [ -e /etc/machine-id ]; then mount --bind "$0" /etc/machine-id; fi
ip link set lo up
echo up
exec cat
"""
LOSS = """
flush ruleset
table inet cable {{
  chain input {{
    type filter hook input priority 0
    iifname eth0 numgen random mod 100 >= {kept} drop
  }}
}}
"""


class Host:
    """It lasts as long as a process that waits on our pipe, so it cannot outlive the tests."""

    def __init__(self, folder, address):
        self.address = address
        machine_id = folder / uuid.uuid4().hex
        machine_id.write_text(f"{machine_id.name}\n")
        command = ["unshare", "--net", "--mount", "sh", "-ec", BOOT, machine_id]
        self._keeper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.pid = self._keeper.pid
        if not self._keeper.stdout.readline():
            self.close()
            pytest.skip("needs root, to make network namespaces")

    def command(self, *words):
        return ["nsenter", f"--target={self.pid}", "--net", "--mount", *map(str, words)]

    def run(self, line, stdin=""):
        subprocess.run(self.command(*line.split()), input=stdin, text=True, check=True)

    @contextmanager
    def entered(self):
        """Threads and processes that are started inside this have the host's network."""
        with Path("/proc/thread-self/ns/net").open() as home:
            with Path(f"/proc/{self.pid}/ns/net").open() as here:
                os.setns(here)
            try:
                yield
            finally:
                os.setns(home)

    @property
    def packets_received(self):
        rows = map(str.split, Path(f"/proc/{self.pid}/net/dev").read_text().splitlines())
        return next(int(row[2]) for row in rows if row[0] == "eth0:")

    def close(self):
        self._keeper.communicate()


class Network:
    def __init__(self, folder):
        if not all(map(shutil.which, ("ip", "nft", "unshare", "nsenter"))):
            pytest.skip("needs root, and apt install iproute2 nftables")
        self.hosts = near, far = Host(folder, "192.0.2.1"), Host(folder, "192.0.2.2")
        near.run(f"ip link add name eth0 type veth peer name eth0 netns {far.pid}")
        for host in self.hosts:
            host.run(f"ip address add {host.address}/24 dev eth0")
            host.run("ip link set eth0 up")

    def lose(self, percent):
        """Of the packets each way, without telling the sender. 100 is a partition."""
        rules = LOSS.format(kept=100 - percent) if percent else "flush ruleset"
        for host in self.hosts:
            host.run("nft -f -", rules)

    def close(self):
        for host in self.hosts:
            host.close()
