"""Requires that pandas reads each table with the right types and values, with no options, and that
the manual's calls work. COUNTERDICE names the program."""

import contextlib
import csv
import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas

ROOT = Path(__file__).resolve().parents[2]
TEXT = {"die", "counter", "sequence", "family", "verdict", "claim", "expected"}
TEXT |= {"counterexample", "range", "source", "statement", "model", "sha256", "checker", "version"}
ROUNDED = ("mean_advantage", "advantage_sd", "tied_share", "cyclic_share")

for path in sys.argv[1:]:
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", newline="") as file:
        header, *rows = csv.reader(file)
    table = pandas.read_csv(path)
    assert list(table.columns) == header, path
    for index, name in enumerate(header):
        kind = str if name in TEXT else float if name.startswith(ROUNDED) else int
        expected = [kind(row[index]) if row[index] else None for row in rows]
        read = [None if pandas.isna(value) else value for value in table[name].tolist()]
        assert read == expected, (path, name)
        # A column of integers with empty cells is read as floats.
        kind = float if kind is int and None in read else kind
        assert all(value is None or type(value) is kind for value in read), (path, name)

manual = (ROOT / "docs/formats.md").read_text()
calls = manual.split("```python")[1].split("```")[0]
program = os.path.abspath(os.environ["COUNTERDICE"])
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    Path("results").symlink_to(ROOT / "results")
    for format in ["csv", "json"]:
        command = [program, "count", "--faces", "30..40", "--format", format]
        Path(f"counts.{format}").write_bytes(subprocess.check_output(command))
    with open("counts.csv") as file:
        counts = [int(row["dice"]) for row in csv.DictReader(file)]
    names = {}
    exec(calls, names)
    from_json = names["pandas"].read_json("counts.json", dtype=False)
assert min(counts) < 2**64 < max(counts)
assert names["counts"]["dice"].tolist() == list(map(int, from_json["dice"])) == counts
assert names["means"].tolist() == [names["dice"]["advantage"].mean()]
assert names["dice"]["faces_of_die"][0] == [0, 0, 0, 0, 0, 21]
