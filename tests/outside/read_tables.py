"""Requires that pandas, with no options, reads each table with the right types and values."""

import csv
import gzip
import sys

import pandas

TEXT = {"die", "counter", "sequence", "family", "verdict", "claim", "expected"}
TEXT |= {"counterexample", "range", "source", "statement"}

for path in sys.argv[1:]:
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", newline="") as file:
        header, *rows = csv.reader(file)
    table = pandas.read_csv(path)
    assert list(table.columns) == header, path
    for index, name in enumerate(header):
        kind = str if name in TEXT else int
        expected = [kind(row[index]) if row[index] else None for row in rows]
        read = [None if pandas.isna(value) else value for value in table[name].tolist()]
        assert read == expected, (path, name)
        assert all(value is None or type(value) is kind for value in read), (path, name)
