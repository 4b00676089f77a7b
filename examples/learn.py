#!/usr/bin/env python3
"""Learns where to aim, by playing through `arena env`. Run it with: python3 learn.py [ARENA]"""
import json
import math
import subprocess
import sys
from typing import Any

Json = dict[str, Any]
arena = sys.argv[1] if len(sys.argv) > 1 else "arena"
env = subprocess.Popen([arena, "env", "--vs", "wood-1"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def send(request: Json) -> Json:
    assert env.stdin and env.stdout
    print(json.dumps(request), file=env.stdin, flush=True)
    reply: Json = json.loads(env.stdout.readline())
    if "error" in reply:
        sys.exit(reply["error"]["message"])
    return reply


def decide(view: Json, aim: float) -> list[Json]:
    """Everyone chases the ball. Whoever has it runs at the goal, and shoots at y = aim."""
    ball, target = view["ball"], {"x": 60, "y": aim}
    orders: list[Json] = [{"player": player, "move": ball["pos"]} for player in range(5)]
    if ball["owner"] and ball["owner"]["side"] == "me":
        player = ball["owner"]["player"]
        near = math.dist((ball["pos"]["x"], ball["pos"]["y"]), (60, aim)) < 12
        orders[player] = {"player": player, "kick": {**target, "power": 100}} if near else {"player": player, "move": target}
    return orders


def goal_difference(aim: float, seed: int) -> int:
    reply = send({"reset": {"seed": seed}})
    while not reply["done"]:
        reply = send({"orders": decide(reply["view"], aim)})
    return int(reply["view"]["score"]["me"] - reply["view"]["score"]["opp"])


results = {aim: sum(goal_difference(aim, seed) for seed in range(4)) for aim in (20.0, 18.0, 16.5)}
print("goal difference by aim:", results)
print("best:", max(results, key=results.__getitem__))
env.communicate()
