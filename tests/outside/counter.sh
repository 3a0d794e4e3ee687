#!/usr/bin/env bash
# Shows that scripts/confirm-in-coq.sh confirms honest runs and rejects changed ones. Needs coq and
# libzarith-ocaml-dev. The argument, or COUNTERDICE, names the program.
set -euo pipefail
export LC_ALL=C

program=$(realpath "${1:-${COUNTERDICE:?give the path of counterdice}}")
root=$(cd "$(dirname "$0")/../.." && pwd)
script=$root/scripts/confirm-in-coq.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# With these arguments the script must exit with this status, and print this message.
expect() {
  local status=0
  "$script" "${@:3}" >log 2>&1 || status=$?
  if ((status != $1)) || ! grep -qF -- "$2" log; then
    fail "${*:3}: expected $1 and '$2', but got $status and:" "$(tail log)"
  fi
}

sweep() { "$program" --quiet sweep --rows unbeatable --ilp 0 "$@" >/dev/null; }

# Copies run/ to a folder, edits one table, and rewrites the checksums.
forge() {
  cp -r run "$1"
  sed -i -E "$3" "$1/$2"
  ! cmp -s "run/$2" "$1/$2" || fail "$1: the edit changed nothing"
  (cd "$1" && sha256sum -- *.csv >SHA256SUMS)
}

test_fresh_runs() {
  local run
  sweep --faces 2..7 --sum=-9,0,5,20 --min-face=-3,0 --out uncapped
  sweep --faces 2..9 --sum=-9,0,5,20 --min-face=-40,-2 --max-face 4 --out capped
  sweep --faces 3..6 --sum=-20..-17 --min-face=-8 --max-face=-2 --out negative
  # This one has so many boxes that they are shared out, here among three processes.
  sweep --faces 13 --sum 80 --min-face=-1 --max-face 30 --out large
  for run in uncapped capped negative large; do
    OMP_NUM_THREADS=3 expect 0 "counter: $(tail -n +2 $run/collectives.csv | wc -l)" $run
  done
  echo "confirmed: runs with caps and negative bounds"
}

test_changed_runs() {
  local differs='the collective 6,21,0, differs'
  forge moved advantages.csv 's/^(6,21,0,,3),14$/\1,13/; s/^(6,21,0,,4),16$/\1,17/'
  forge missing advantages.csv '/^6,21,0,,24,/d'
  forge extra advantages.csv '/^6,21,0,,22,/a 6,21,0,,23,1'
  forge zero advantages.csv '/^6,21,0,,22,/a 6,21,0,,23,0'
  forge total collectives.csv 's/^6,21,0,,331,/6,21,0,,332,/'
  forge unbeatable collectives.csv 's/^6,21,0,,331,0,/6,21,0,,331,1,/'
  forge least collectives.csv 's/^(6,21,0,,331,0,0),2,/\1,1,/'
  forge greatest collectives.csv 's/^(6,21,0,,331,0,0,2),24,/\1,25,/'
  for run in moved missing extra zero total unbeatable least greatest; do expect 4 "$differs" $run; done
  forge no-rows advantages.csv '/^7,28,/d'
  expect 4 'the collective 7,28,0, has no rows' no-rows
  forge unlisted collectives.csv '/^5,15,/d'
  expect 4 'does not have the collective 5,15,0,' unlisted
  forge garbled advantages.csv '5s/^/x/'
  expect 4 'line 5: this is not a row' garbled
  forge renamed advantages.csv '1s/advantage,dice/dice,advantage/'
  expect 4 'this is not the header' renamed
  expect 0 'counter: 1' moved --faces-up-to 5
  echo "rejected: a moved die, a missing row, an extra row and damaged tables"
}

test_receipts() {
  local digest
  expect 0 'counter: 2' run --faces-up-to 6 --receipt whole.csv
  expect 0 'has them: 2' run --receipt whole.csv
  digest=$(grep ^6, run/advantages.csv | sha256sum)
  grep -qx "6,21,0,,331,${digest%% *},coq,$("$program" --version | cut -d' ' -f2)" whole.csv ||
    fail "the row of [6,21] is wrong:" "$(cat whole.csv)"

  expect 4 '6,21,0, differs' moved --receipt whole.csv
  expect 4 '6,21,0, differs' total --receipt whole.csv
  expect 4 '6,21,0, differs' moved --receipt stopped.csv
  head -n 2 whole.csv | cmp - stopped.csv

  cat stopped.csv whole.csv >joined.csv
  expect 0 'has them: 3' run --receipt joined.csv
  sed '2s/,coq,/,kernel,/' whole.csv >other.csv
  expect 0 'has them: 2' run --receipt other.csv
  for bytes in 1 20; do
    head -c -$bytes whole.csv >torn.csv
    expect 0 'has them: 2' run --receipt torn.csv
    cmp <(tail -n 1 torn.csv) <(tail -n 1 whole.csv)
  done
  echo "honoured: only whole rows with the same table and checker"
}

test_bad_input() {
  cp run/collectives.csv table.csv
  expect 2 'is no receipt' run --receipt table.csv
  cmp run/collectives.csv table.csv
  expect 2 'cannot write' run --receipt nowhere/receipt.csv
  expect 2 'cannot read' nowhere
  expect 2 'needs a number' run --faces-up-to x
  expect 2 'no collective with up to 4 faces' run --faces-up-to 4
  expect 2 'unexpected argument' run --recompute
  echo "refused: bad input"
}

# The first six cells and the checker: the version may have risen since.
statements() { cut -d, -f1-7 "$1" | sort; }

test_published_receipts() {
  local run faces
  for run in small:2 natural:11 proper:12; do
    faces=${run#*:} run=${run%:*}
    expect 0 confirmed "$root/results/$run" --faces-up-to "$faces" --receipt "$run.csv"
    awk -F, -v most="$faces" 'NR == 1 || $1 <= most' "$root/results/receipts/$run-coq.csv" >due.csv
    diff <(statements due.csv) <(statements "$run.csv")
  done
  echo "rerun: the start of each published receipt"
}

sweep --faces 5..7 --sum natural --out run
test_fresh_runs
test_changed_runs
test_receipts
test_bad_input
test_published_receipts
