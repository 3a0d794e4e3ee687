#!/usr/bin/env bash
# Rebuilds results/, but for its receipts and paley/.
#
#   regenerate-results.sh            all of it, in about a quarter of an hour; this needs pandas
#                                    and matplotlib
#   regenerate-results.sh --check    the quick part, elsewhere, and fails on a changed byte
#
# COUNTERDICE names the program; without it, a release build is made.
set -euo pipefail

[[ $# == 0 || $* == --check ]] || { echo "usage: $0 [--check]" >&2 && exit 2; }
root=$(cd "$(dirname "$0")/.." && pwd)
if [[ -z ${COUNTERDICE:-} ]]; then
  cargo build --release --locked --manifest-path "$root/Cargo.toml"
  COUNTERDICE=${CARGO_TARGET_DIR:-$root/target}/release/counterdice
fi
program=$(realpath "$(command -v "$COUNTERDICE")")
counterdice() { "$program" --quiet "$@"; }
sweep_natural() { counterdice sweep --faces "2..$1" --sum natural --min-face 0..1 --rows unbeatable --out natural >/dev/null; }
sweep_proper() { counterdice sweep --faces "2..$1" --sum natural --min-face 1 --max-face n --rows unbeatable --out proper >/dev/null; }
least=faces,sum,min_face,max_face,least_advantage,safest_dice
least_advantage() { counterdice safest --summary --columns "$least" --format csv "$@"; }
least_by_sum() { counterdice safest --faces "2..$1" --sum '0..n*n' --summary --columns faces,sum,least_advantage --format csv; }
estimates() { counterdice sample --dice 1000 --seed 1 --summary --format csv --faces "$@"; }
exact_means() { counterdice table "$1" collectives --where "$2" --columns faces,max_face,mean_advantage --format csv; }
# The first file is the beginning of the result with the second name.
begins() { cmp --bytes="$(wc -c <"$1")" "$1" "$root/results/$2"; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/results/figures"
cd "$work/results"

counterdice sweep --faces 6 --sum 21 --ilp all --out six-21 >/dev/null
counterdice sweep --faces 2..10 --sum 0..60 --min-face -1..2 --rows unbeatable --out small >/dev/null
counterdice prove --out proof >/dev/null
counterdice claims --format csv >claims.csv
counterdice champion --faces 2..20 --sum natural --min-face 0..1 --format csv >champions.csv
counterdice equilibrium --faces 2..20 --sum natural --min-face 0..1 --format csv >equilibria.csv
for format in dot svg tikz; do
  counterdice tournament --faces 3 --sum 6 --graph "figures/graph-3-6.$format" >/dev/null
done
counterdice report small --out "$work/small" >/dev/null
counterdice report six-21 --out "$work/six-21" >/dev/null
for format in svg tikz; do
  cp "$work"/small/map-from-[01]."$format" figures/
  cp "$work/six-21/advantages.$format" "figures/advantages-6-21.$format"
done

if [[ ${1:-} == --check ]]; then
  # Manifests hold timings.
  find . -type f ! -name manifest.json ! -name .lock -print0 | xargs -0 -I{} cmp {} "$root/results/{}"
  counterdice safest --faces 2..18 --sum natural --min-face 0..1 --format csv >safest.csv
  begins safest.csv safest.csv
  least_advantage --faces 2..80 >least.csv
  begins least.csv least-advantage.csv
  least_by_sum 12 >least.csv
  begins least.csv least-advantage-by-sum.csv
  # The search for the safest dice must give the low end of every histogram.
  while read -r run ranges; do
    # shellcheck disable=SC2086 # The ranges are several words.
    least_advantage $ranges >least.csv
    counterdice table "$root/results/$run" collectives --columns "$least" --format csv | cmp - least.csv
  done <<RUNS
six-21 --faces 6
small --faces 2..10 --sum 0..60 --min-face -1..2
natural --faces 2..24 --min-face 0..1
proper --faces 2..24 --min-face 1 --max-face n
RUNS
  estimates 10,14,20,30 >estimates.csv
  begins estimates.csv estimates.csv
  for run in six-21 classify proof; do counterdice check "$root/results/$run" >/dev/null; done
  # The start of each of the kernel's receipts is made again. The version may have risen since.
  for run in small:10 natural:15 proper:15; do
    faces=${run#*:} run=${run%:*}
    counterdice check "$root/results/$run" --recompute --faces "2..$faces" --receipt "$run.csv" >/dev/null
    cut -d, -f1-7 "$root/results/receipts/$run-kernel.csv" | head -n "$(wc -l <"$run.csv")" |
      cmp - <(cut -d, -f1-7 "$run.csv")
  done
  for run in natural proper; do
    "sweep_$run" 15
    for table in advantages.csv unbeatable.csv; do begins "$run/$table" "$run/$table"; done
  done
  echo "the quick results are unchanged, and every run is checked"
  exit
fi

sweep_natural 24
sweep_proper 24
counterdice safest --faces 2..32 --sum natural --min-face 0..1 --format csv >safest.csv
least_advantage --faces 2..400,500,999,1000 >least-advantage.csv
least_by_sum 20 >least-advantage-by-sum.csv
sampled=10,14,20,30,50,70,100,150,200,300,500,700,1000
{
  estimates $sampled
  estimates $sampled --min-face 1 --max-face n | tail -n +2
} >estimates.csv
{
  exact_means natural 'faces >= 4 && min_face == 0'
  exact_means proper 'faces >= 4' | tail -n +2
} >exact.csv
python3 "$root/examples/plot.py"
mv estimates.svg figures/
rm exact.csv
counterdice classify --faces 3..2000 --rows none --out classify >/dev/null
counterdice report classify --out "$work/classify" >/dev/null
cp "$work"/classify/growth.* figures/
find . -name .lock -delete
mkdir -p "$root/results"
cp -R . "$root/results"
