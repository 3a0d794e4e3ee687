#!/usr/bin/env python3
"""Solves rows of a dice.csv again with HiGHS or OR-Tools CP-SAT, on one thread.

Usage: outside_solvers.py highs|cp-sat COUNTERDICE DICE_CSV STRIDE

Takes every STRIDE-th row, fails if an advantage differs, and prints the mean seconds of a solve.
HiGHS reads the program that `counterdice counter --lp` writes. CP-SAT gets one built here.
"""

import csv
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

Row = dict[str, str]


def with_highs(row: Row, counterdice: str) -> tuple[int, float]:
    import highspy

    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "die.lp")
        command = [counterdice, "counter", row["die"], "--lp", program]
        command += ["--min-face", row["min_face"]]
        command += ["--max-face", row["max_face"]] if row["max_face"] else []
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        highs.readModel(program)
    began = time.perf_counter()
    highs.run()
    seconds = time.perf_counter() - began
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        sys.exit(f"HiGHS found no optimum for {row['die']}")
    return round(highs.getObjectiveValue()), seconds


def with_cp_sat(row: Row) -> tuple[int, float]:
    from ortools.sat.python import cp_model

    faces = [int(face) for face in row["die"].strip("[]").split()]
    top = min(faces[-1] + 1, int(row["max_face"] or faces[-1] + 1))
    counts = [faces.count(value) for value in range(int(row["min_face"]), top + 1)]
    model = cp_model.CpModel()
    up_to = itertools.accumulate(counts[:-1])
    shifts = [model.new_int_var(below - len(faces), below, "") for below in up_to]
    for count, into, out_of in zip(counts[1:], shifts, shifts[1:], strict=False):
        model.add(count + into - out_of >= 0)
    model.add(sum(shifts) <= 0)
    model.maximize(sum((counts[v] + counts[v + 1]) * t for v, t in enumerate(shifts)))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    began = time.perf_counter()
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit(f"CP-SAT found no optimum for {row['die']}")
    return round(solver.objective_value), time.perf_counter() - began


def main(solver: str, counterdice: str, table: str, stride: str) -> None:
    times = []
    with open(table, newline="") as file:
        for row in itertools.islice(csv.DictReader(file), 0, None, int(stride)):
            found, seconds = with_highs(row, counterdice) if solver == "highs" else with_cp_sat(row)
            if found != int(row["advantage"]):
                sys.exit(f"{solver} gives {row['die']} {found}, not {row['advantage']}")
            times.append(seconds)
    print(sum(times) / len(times))


if __name__ == "__main__":
    if len(sys.argv) != 5 or sys.argv[1] not in ("highs", "cp-sat"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
