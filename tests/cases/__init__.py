"""Positions and games with their right answers."""

import json
from pathlib import Path

from engine import Position


def load(name):
    lines = (Path(__file__).parent / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def position_of(case):
    return Position.parse(case["board"], case["hand"], pile=case["pile"], rules=case["rules"])
