#!/usr/bin/env bash
# pdflatex compiles reports, tables and graphs in amsart and article, with no error and no overfull box.
# Graphviz draws a large graph. It also needs python3 with pandas and matplotlib, and COUNTERDICE names the program.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

counterdice() { "$COUNTERDICE" --quiet "$@" 2>>"$work/stderr" || { cat "$work/stderr" >&2 && exit 1; }; }

typeset() { pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape paper.tex &>/dev/null; }

# Compiles FOLDER/paper.tex, and prints what went wrong.
compiles() (
  cd "$1"
  # A long table takes its final widths only on the second run.
  if typeset && { ! grep -aq 'Rerun LaTeX' paper.log || typeset; }; then
    if grep -aE '^Overfull|^Missing character|Float too large' paper.log; then false; fi
  else
    grep -a -A4 '^!' paper.log
    false
  fi
)

in_class() {
  sed -i "s/^\\\\documentclass.*/\\\\documentclass$1/" "$2/paper.tex"
  rm -f "$2/paper.aux"
  compiles "$2"
}
require() {
  for class in '{amsart}' '{article}'; do
    in_class "$class" "$1" || { echo "$1/paper.tex does not compile cleanly in $class" >&2 && exit 1; }
  done
}

# Writes FOLDER/paper.tex, a user's paper that inputs each of the other files there as a paragraph.
paper() {
  local parts=("$1"/*)
  {
    printf '%s\n' '\documentclass{amsart}' "\\usepackage{$2}" '\begin{document}'
    printf '\\input{%s}\n\n' "${parts[@]##*/}"
    printf '%s\n' '\end{document}'
  } >"$1/paper.tex"
}

echo "a table that is too wide, and a character that is not set, are noticed"
mkdir wide unset
printf '%s\n' '\begin{tabular}{@{}l@{}}\rule{340pt}{1pt}\end{tabular}' >wide/table.tex
echo 'α' >unset/table.tex
for folder in wide unset; do
  paper $folder booktabs
  if in_class '{article}' $folder >/dev/null; then echo "$folder passed" >&2 && exit 1; fi
done
in_class '{amsart}' wide

echo "reports compile"
names=('Erdős--Gödel' '<"a">|' '*' '[50%_#&~^\{')
for name in "${names[@]}"; do
  printf "[[claim]]\nid = '%s'\nover = 'dice'\nholds = 'advantage < 2'\nexpected = 'refuted'\n" "$name"
done >claims.toml
report() {
  counterdice sweep "${@:2}" --ilp 0 --out "runs/$1" >/dev/null
  counterdice report "runs/$1" --out "$1" >/dev/null
  # The long tables are commented out.
  sed -i 's/^% //' "$1/paper.tex"
  require "$1"
}
report default
report one -n 12 -s 78 --rows unbeatable
report caps -n 8 -s 0..64 --max-face 2..12 --rows unbeatable
report names -n 4 -s 10 --claims claims.toml
for run in natural classify proof; do
  counterdice report "$root/results/$run" --out $run >/dev/null
  require $run
done
[[ $(grep -c 'begin{longtable}' natural/collectives.tex) == 1 ]]

echo "the tables of commands compile, and a short one needs only booktabs"
mkdir short long
counterdice counter 1,2,3,4,5,6 --format latex >short/counter.tex
paper short booktabs
require short
{ echo name,die && printf '"%s",[-1 2 5]\n' "${names[@]}"; } >dice.csv
ln -s "$root/results" stored
tables=(
  'counter 1,2,3,4,5,6 --all'
  "counter $(seq -s, 40)"
  'counter 0.5,7/3,4 --real'
  'compare --file dice.csv'
  'tournament --file dice.csv --standings'
  'compare 1,2,3,4,5,6 0,2,3,4,5,7 --grid'
  'claims --columns claim,verdict,statement'
  'tournament -n 6'
  'count -n 2..40 -s 0..30'
  'sample -n 12 --dice 1001'
  'equilibrium -n 10 --against-sum 50'
  'safest -n 2..12'
  'safest -n 7..8 --at-most 11'
  'equilibrium -n 10..12'
  'table stored/natural collectives'
  'table stored/natural advantages --where advantage<45'
  'table stored/six-21 dice'
  'tournament -n 3..5'
  'tournament -n 4 --cycles'
)
for i in "${!tables[@]}"; do
  read -ra words <<<"${tables[i]}"
  counterdice "${words[@]}" --format latex >"long/$i.tex"
done
counterdice tournament --file dice.csv --graph graph.tex >/dev/null
printf '%s\n' '\noindent\input{../graph.tex}' >long/graph.tex
paper long booktabs,longtable,tikz
require long

echo "the manual's walk ends in a paper that compiles, and in a plot"
mkdir walk
cp -R "$root/examples" "$root/examples/paper.tex" walk
while read -r command; do
  # One of its conjectures is refuted.
  (cd walk && bash -c "\"\$COUNTERDICE\" --quiet $command" >/dev/null) || [[ $? == 1 ]]
done < <(sed -n 's/^\$ counterdice //p' "$root/docs/to-a-paper.md")
require walk
(cd walk && python3 examples/plot.py && grep -q 'natural, estimated' estimates.svg)

echo "Graphviz draws 331 dice, and one with 5,000 faces"
counterdice tournament -n 6 --graph graph.dot >/dev/null
timeout 30 dot -Tsvg graph.dot -o graph.svg
[[ $(grep -c 'class="node"' graph.svg) == 331 ]]
counterdice tournament "$(seq -s, 5000)" 1,2 --graph graph.dot >/dev/null
timeout 30 dot -Tsvg graph.dot -o graph.svg
