"""A stand-in SA-MP server, linked to the real nodes."""

import time

from games.samp.server import Server
from support.ros import GameGraph


class Game:
    def __init__(self, ros, folder, make_script):
        self.ros, self.graph = ros, GameGraph(ros, "flight", "samp", folder)
        files = {  # as Notepad saves them
            "samp_se_secret.txt": f"\ufeff{self.graph.secret}\r\n",
            "samp_se_address.txt": f"127.0.0.1:{self.graph.port}\r\n",
        }
        self.server = Server(make_script, files)

    def say(self, playerid, text):
        chat = self.server.players[playerid].chat
        before = len(chat)
        self.server.type(playerid, text)
        return self.ros.until(lambda: chat[before:])[-1]

    def engaged_pilot(self, playerid, aircraft="shamal"):
        player = self.server.board(playerid, aircraft)
        self.ros.until(lambda: player.hud and self.say(playerid, "/ap on") == "Autopilot on")
        self.ros.until(lambda: player.spins and "~g~ON" in player.hud)
        return player

    def outlast(self, seconds):
        deadline = time.monotonic() + seconds
        self.ros.until(lambda: time.monotonic() > deadline)

    def close(self):
        self.server.close()
