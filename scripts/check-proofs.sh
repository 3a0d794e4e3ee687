#!/usr/bin/env bash
# Usage: scripts/check-proofs.sh [FOLDER]
# Compiles a copy of proofs/, or of FOLDER, from scratch. Fails unless every statement has a theorem
# pinned in Check.v and nothing at all is assumed. Needs make, and Coq 8.16 or later, or Rocq.
set -euo pipefail
export LC_ALL=C

fail() {
  printf '%s\n' "check-proofs: $1" "${@:2}" >&2
  exit 1
}

for tool in coqc coqchk coq_makefile make; do
  command -v "$tool" >/dev/null || fail "$tool is not installed"
done
root=$(dirname "$0")/..
proofs=${1:-$root/proofs}
[[ -f $proofs/Check.v ]] || fail "there is no Check.v in $proofs"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
(cd "$proofs" && find . -name '*.v' -exec cp --parents -t "$work" {} +)
cp "$root/proofs/_CoqProject" "$work"
cd "$work"

# A proof that is given up leaves no trace in what Coq compiles.
! given_up=$(grep -rnwE 'Abort|Reset' --include='*.v' .) || fail "a proof is given up:" "$given_up"

# The makefile takes the order of the files from coqdep.
mapfile -t files <<<"$(find . -name '*.v' ! -path ./Check.v -printf '%P\n' | sort)"
coq_makefile -f _CoqProject "${files[@]}" -o Makefile
make --silent --jobs=2 >/dev/null || fail "a file does not compile"
coqc -R . Counterdice Check.v >assumptions ||
  fail "Check.v does not compile: a theorem is missing, or its type is not its statement"

# Everything.v loads every file, and lists the pinned theorems and the propositions of Statements/.
modules=$(printf '%s\n' "${files[@]}" | sed 's|\.v$||; s|/|.|g; s|^|Counterdice.|')
cat >Everything.v <<COQ
Require Counterdice.Check $modules.
Set Printing Width 1000.
Redirect "pinned" Search _ inside Counterdice.Check.
Redirect "stated" SearchPattern Prop inside $(grep '^Counterdice\.Statements\.' <<<"$modules").
COQ
coqc -w -default-output-directory -R . Counterdice Everything.v

# coqchk also sees what no theorem uses. It does not open the library's sealed modules, and so
# lists their contents as axioms. The library's real axioms are not excused.
sealed='^(Coq|Corelib|Stdlib)[.]'
sealed+='(ssr[.]ssrunder[.]Under_rel|Arith[.]PeanoNat[.]Nat[.]PrivateImplementsBitwiseSpec)[.]'
coqchk -silent -o -R . Counterdice -norec Counterdice.Everything >context 2>&1 ||
  fail "coqchk failed:" "$(cat context)"
assumed=$(awk -v sealed="$sealed" '/^\* / { heading = substr($0, 3) }
  /^ +[^ ]/ && $1 !~ sealed { print "  " heading, $1 }' context)
[[ -z $assumed ]] || fail "something is admitted, an axiom, or unchecked:" "$assumed"

proved=$(sed -n 's/^[^ ]*: //p' pinned.out | sort)
sed -n 's/: Prop$//p' stated.out | sort >stated
unproved=$(comm -23 stated - <<<"$proved")
[[ -z $unproved ]] || fail "Check.v pins no theorem for these statements:" "$unproved"

# A proposition with a parameter, such as the variable of a section, must serve some statement.
while read -r name; do
  grep -q "^R.* ${name##*.} [a-z]*$" Statements/*.glob || fail "no statement uses the proposition $name"
done < <(sed -n '/: Prop$/d; s/^\([^ ]*\):.*Prop$/\1/p' stated.out)

closed=$(grep -cx 'Closed under the global context' assumptions || true)
((closed == $(wc -l <<<"$proved"))) ||
  fail "Check.v must show that each theorem is closed, but it printed:" "$(cat assumptions)"

printf '%s\n' "Proved, with no assumptions:" "$proved"
