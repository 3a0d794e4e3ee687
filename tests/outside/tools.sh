#!/usr/bin/env bash
# Second opinions from other programs: z3, cadical, rate, gzip, git, and a python3 with highspy and pandas.
# COUNTERDICE names the program.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'umount "$work/disk" 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"

counterdice() { "$COUNTERDICE" --quiet "$@" >/dev/null; }
exits() {
  local expected=$1 status=0
  shift
  "$@" >/dev/null 2>stderr || status=$?
  [[ $status == "$expected" ]] || { echo "exit $status, not $expected: $*" >&2 && cat stderr >&2 && exit 1; }
}

echo "Z3 confirms every case of the certificate, and not without the moves"
counterdice prove --out proof
[[ $(z3 proof/certificate.smt2 | sort | uniq -c | xargs) == "$(grep -c '"case"' proof/certificate.json) unsat" ]]
grep -v '"move"' proof/certificate.smt2 >moveless.smt2
z3 moveless.smt2 >answers
grep -qx sat answers

echo "rate accepts the DRAT proofs of both SAT solvers, and not an empty one"
seven='A>B>C>D>E>F>G>A,A>C>E>G>B>D>F>A,A>E>B>F>C>G>D>A'
for solver in "" cadical; do
  counterdice find -n 3 -s 33 --min-face 1 --pattern "$seven" ${solver:+--sat-solver "$solver"}
  exits 1 counterdice find -n 3 -s 9 --pattern "$seven" --dimacs f.cnf --proof f.drat ${solver:+--sat-solver "$solver"}
  exits 0 rate f.cnf f.drat
done
for solver in "" cadical; do
  counterdice find -n 4 --sum any --max-face 5 --cycle 4 --strongest --dimacs f.cnf --proof f.drat ${solver:+--sat-solver "$solver"}
  exits 0 rate f.cnf f.drat
done
echo 0 >f.drat
exits 1 rate f.cnf f.drat

echo "HiGHS and the brute-force script agree with the rows, and not with a changed one"
counterdice sweep -n 2..5 --min-face -1..1 --out free
counterdice sweep -n 2..5 --min-face -1..1 --max-face n --out capped
sed '40s/\],\([0-9]*\),\[/],1\1,[/' free/dice.csv >changed.csv
for table in free/dice.csv capped/dice.csv; do
  exits 0 python3 "$root/scripts/outside_solvers.py" highs "$COUNTERDICE" "$table" 5
  exits 0 python3 "$root/scripts/recheck.py" "$table"
done
exits 1 python3 "$root/scripts/outside_solvers.py" highs "$COUNTERDICE" changed.csv 1
exits 4 python3 "$root/scripts/recheck.py" changed.csv

echo "HiGHS finds the same score in the program for another collective, or for several dice"
for dice in "1,2,6 --counter-faces 5 --counter-sum 4" "1,2,6 0,4,4 --together --counter-sum 7 --min-face -2 --max-face 6"; do
  read -ra words <<<"$dice"
  read -r wins losses < <("$COUNTERDICE" counter "${words[@]}" --lp f.lp --columns counter_wins,counter_losses | tail -n 1)
  python3 -c "import highspy; h = highspy.Highs(); h.silent(); h.readModel('f.lp'); h.run(); assert round(h.getObjectiveValue()) == $wins - $losses"
done

echo "zcat and pandas read a compressed table, and pandas reads the results"
sweep=(sweep -n 9..10 -s natural --ilp 20000)
counterdice "${sweep[@]}" --out plain
counterdice "${sweep[@]}" --compress --out packed
zcat packed/dice.csv.gz | cmp - plain/dice.csv
(cd packed && sha256sum --check --quiet SHA256SUMS)
find "$root/results" -name '*.csv' -print0 | xargs -0 python3 "$root/tests/outside/read_tables.py" packed/dice.csv.gz

echo "a mount that cannot sync does not stop a sweep, and one without locks is explained"
cc -std=c2x -shared -fPIC -o poor_mount.so "$root/tests/outside/poor_mount.c"
errno() { python3 -c "import errno; print(errno.$1)"; }
poorly() { env LD_PRELOAD="$work/poor_mount.so" "$1" "$COUNTERDICE" sweep -n 4 --checkpoint-every 0 "${@:2}"; }
for error in EINVAL ENOTSUP; do exits 0 poorly "SYNC_ERROR=$(errno $error)" --out "$error"; done
exits 2 poorly "SYNC_ERROR=$(errno EIO)" --out EIO
for flags in "" "--dry-run --strict"; do
  # shellcheck disable=SC2086
  exits 2 poorly "LOCK_ERROR=$(errno ENOSYS)" --out lockless $flags
  grep -q 'gives no locks.*--out' stderr
done

echo "a file that cannot be renamed over, or whose mode cannot be set, is still written"
chmod 755 .
mkdir -m 1777 sticky
cp "$COUNTERDICE" program
as_nobody() { setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"; }
without_modes() { env LD_PRELOAD="$work/poor_mount.so" "MODE_ERROR=$(errno EPERM)" "$@"; }
for writer in "1 find -n 3 -s 7 --cycle 6 --"{proof,dimacs} "0 tournament -n 4 --graph" "0 counter 1,2,3 --lp"; do
  read -r status flags <<<"$writer"
  read -ra words <<<"$flags"
  exits "$status" ./program "${words[@]}" expected.dot
  for way in as_nobody without_modes; do
    seq 100000 >sticky/f.dot
    chmod 066 sticky/f.dot
    exits "$status" "$way" ./program "${words[@]}" sticky/f.dot
    cmp expected.dot sticky/f.dot
    [[ $(stat -c %a sticky/f.dot) == 66 && $(ls -A sticky) == f.dot ]]
  done
done

echo "a run survives a clone that converts line ends"
git init --quiet repository
counterdice sweep -n 4 --out repository/run
git -C repository add run
git -C repository -c user.name=test -c user.email=test@example.org commit --quiet --message run
git clone --quiet --config core.autocrlf=true repository clone
counterdice check clone/run

mkdir disk
if mount -t tmpfs -o size=40m tmpfs disk 2>/dev/null; then
  echo "a sweep whose disk fills up goes on when there is room again"
  "$COUNTERDICE" "${sweep[@]}" --quiet --out disk/run --checkpoint-every 0.01 >/dev/null 2>stderr &
  until grep -qs '"checkpoint"' disk/run/manifest.json; do kill -0 $! && sleep 0.01; done
  cat /dev/zero >disk/ballast 2>/dev/null || true
  status=0
  wait $! || status=$?
  [[ $status == 2 ]]
  grep -q 'No space left' stderr
  rm disk/ballast
  counterdice "${sweep[@]}" --out disk/run
  cmp disk/run/SHA256SUMS plain/SHA256SUMS
else
  echo "skipped the full disk: a tmpfs cannot be mounted here"
fi
