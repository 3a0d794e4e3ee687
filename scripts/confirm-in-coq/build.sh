#!/usr/bin/env bash
# Checks the counter's proof, extracts and compiles the counter, and prints the program's path.
# The program is kept in the user's cache, under the digest of all that it is made from.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/counterdice

if ! command -v coqc >/dev/null || [[ ! -f $(ocamlfind query zarith)/zarith.cmxa ]]; then
  echo "Coq, OCaml and Zarith are needed: apt install coq libzarith-ocaml-dev" >&2
  exit 1
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$here/../../proofs"
read -ra files <<<"$(coqdep -R . Counterdice -sort Proofs/HistogramProof.v | xargs)"
cp --parents -t "$work" "${files[@]}"
cp -t "$work" "$here"/{Extract.v,main.ml,build.sh}
cd "$work"

digest=$({ coqc --version && cat "${files[@]}" Extract.v main.ml build.sh; } | sha256sum)
program=$cache/counter-${digest:0:32}
if [[ ! -x $program ]]; then
  echo "checking the proof and building $program" >&2
  for file in "${files[@]}"; do coqc -w none -R . Counterdice "$file" >/dev/null; done
  assumed=$(coqc -w none -R . Counterdice Extract.v)
  if [[ $assumed != 'Closed under the global context' ]]; then
    echo "the theorem assumes something: $assumed" >&2
    exit 1
  fi
  ocamlfind ocamlopt -inline 200 -w -a -package zarith,unix -linkpkg \
    counter.ml{i,} main.ml -o counter
  mkdir -p "$cache"
  cp counter "$program.$$"
  mv "$program.$$" "$program"
fi
echo "$program"
