#!/usr/bin/env python3
"""Re-checks a small dice.csv or dice.csv.gz by brute force, with the standard library alone.

Usage: recheck.py DICE_CSV

Each collective that the file names must be there whole and in order. Every die is played against
every other, so the time grows as the square of a collective's size: 331 dice take a second.
Exits 0 if all rows are right, 4 if one is wrong, and 2 if the file cannot be read.
"""

import csv
import gzip
import itertools
import sys
import zlib
from collections.abc import Iterator

Die = tuple[int, ...]
HEADER = (
    "faces,sum,min_face,max_face,die,advantage,counter,counter_wins,counter_ties,counter_losses"
)


def dice(faces: int, total: int, lowest: int, highest: int) -> Iterator[Die]:
    """The collective, in lexicographic order."""
    if faces == 1:
        if lowest <= total <= highest:
            yield (total,)
        return
    for face in range(max(lowest, total - (faces - 1) * highest), total // faces + 1):
        for rest in dice(faces - 1, total - face, face, highest):
            yield (face, *rest)


def score(first: Die, second: Die) -> int:
    return sum((a > b) - (a < b) for a in first for b in second)


def right_rows(key: list[str]) -> Iterator[list[str]]:
    faces, total, lowest = map(int, key[:3])
    highest = int(key[3]) if key[3] else total - (faces - 1) * lowest
    collective = list(dice(faces, total, lowest, highest))
    for die in collective:
        scores = [score(other, die) for other in collective]
        advantage = max(scores)
        counter = collective[scores.index(advantage)]
        wins = sum(a > b for a in counter for b in die)
        losses = sum(a < b for a in counter for b in die)
        outcome = map(str, [wins, faces * faces - wins - losses, losses])
        yield [*key, spelled(die), str(advantage), spelled(counter), *outcome]


def spelled(die: Die) -> str:
    return "[" + " ".join(map(str, die)) + "]"


def main(path: str) -> int:
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", newline="") as file:
        rows = list(csv.reader(file))
    if len(rows) < 2:
        raise ValueError(f"{path} holds no rows")
    keys = sorted({tuple(row[:4]) for row in rows[1:]}, key=lambda key: list(map(int, key[:3])))
    right = itertools.chain([HEADER.split(",")], *(right_rows(list(key)) for key in keys))
    for line, (row, due) in enumerate(itertools.zip_longest(rows, right), start=1):
        if row != due:
            reason = f"it should read {','.join(due)}" if due else "the table should have ended"
            print(f"{path}, line {line}: {reason}", file=sys.stderr)
            return 4
    print(f"{len(rows) - 1} rows of {len(keys)} collectives are right")
    return 0


if __name__ == "__main__":
    try:
        (table,) = sys.argv[1:]
        sys.exit(main(table))
    except (OSError, EOFError, ValueError, IndexError, csv.Error, zlib.error) as error:
        print(f"{error}\n\n{__doc__}", file=sys.stderr)
        sys.exit(2)
