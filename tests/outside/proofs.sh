#!/usr/bin/env bash
# Shows that scripts/check-proofs.sh rejects bad proofs, and that the Coq statements describe the
# dice that the program finds. Needs coq and make. The argument, or COUNTERDICE, names the program.
set -euo pipefail
export LC_ALL=C

program=$(realpath "${1:-${COUNTERDICE:?give the path of counterdice}}")
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'wait; rm -rf "$work"' EXIT
cd "$work"

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Copies a file of proofs/ and all that it needs to a folder, with their order in the file "order".
copy_with_needs() (
  mkdir "$2"
  cd "$root/proofs"
  coqdep -R . Counterdice -sort "$1" | xargs -n 1 | tee "$work/$2/order" |
    xargs cp --parents -t "$work/$2"
)

coq() { coqc -w -deprecated,-default-output-directory -R . Counterdice "$1"; }
range() { echo "(range (${1%..*}) (${1#*..}))"; }

# Compiles a file of proofs/ and all that it needs, in a folder.
compile() (
  copy_with_needs "$1" "$2"
  cd "$2"
  while read -r file; do coq "$file"; done <order
)

# Edits a file in a fresh copy of small/. The check must then fail and print every given message.
rejects() {
  local name=$1 file=$2 edit=$3 message
  cp -r small "$name"
  sed -i "$edit" "$name/$file"
  ! cmp -s "small/$file" "$name/$file" || fail "$name: the edit changed nothing"
  ! "$root/scripts/check-proofs.sh" "$name" >"$name.log" 2>&1 || fail "$name: the check passed"
  for message in "${@:4}"; do
    grep -qF "$message" "$name.log" || fail "$name: expected '$message' in:" "$(cat "$name.log")"
  done
  echo "rejected: $name"
}

test_the_check() {
  local proof=Proofs/ClassificationProof.v theorem='^Theorem classification_holds'
  copy_with_needs "$proof" small
  awk -v RS= '/Proofs\.ClassificationProof\./' "$root/proofs/Check.v" >small/Check.v
  "$root/scripts/check-proofs.sh" small | grep -x Classification.classification

  rejects admitted "$proof" \
    "/$theorem/,\$c Theorem classification_holds : classification. Admitted." \
    'is admitted' 'Axioms: Counterdice.Proofs.ClassificationProof.classification_holds'
  rejects unused-assumptions Statements/Dice.v "\$a Axiom planted : False. \
      Lemma unfinished : False. Admitted. \
      #[bypass_check(guard)] Fixpoint endless (n : nat) : False := endless n. \
      #[bypass_check(positivity)] Inductive negative := wrap (f : negative -> False). \
      #[bypass_check(universes)] Definition too_large := Type." \
    Dice.planted Dice.unfinished Dice.endless Dice.negative Dice.too_large
  rejects library-axiom Statements/Dice.v "\$a Require Classical_Prop." \
    'an axiom' Classical_Prop.classic
  rejects another-type "$proof" \
    "/$theorem/,\$c Theorem classification_holds : True. Proof. easy. Qed." \
    'its type is not its statement' '"True"'
  rejects dropped-family Statements/Classification.v 's| \\/ sporadic s||' \
    'a file does not compile' "$proof"
  rejects unpinned Statements/Classification.v "\$a Definition forgotten : Prop := 0 = 1." \
    'pins no theorem' Classification.forgotten
  rejects aborted "$proof" "\$a Theorem planted : False. Abort." 'given up' planted
  rejects in-a-section Statements/Classification.v \
    "\$a Section Planted. Variable n : Z. Definition open_ended : Prop := n = 1. End Planted." \
    'no statement uses' Classification.open_ended
}

# The ranges include the dice in Computed/Tables.v, which reach every capped family and exception.
faces=2..7 min_faces=-1..1 sums=-7..21 capped_sums=-7..49 caps=1..7

# Writes the four tables that Coq computes, with rows such as 0,,[1 2 3] and 0,4,[1 2 3].
compute_in_coq() {
  local table
  compile Computed/Tables.v coq
  cd coq
  cat >Print.v <<COQ
Require Import ZArith List.
From Counterdice Require Import Statements.Dice Computed.Unbeatable Computed.Tables.
Import ListNotations.
Open Scope Z_scope.
Set Printing Depth 1000000.
Definition uncapped := table $(range $faces) $(range $min_faces) $(range $sums).
Definition capped := capped_table $(range $faces) $(range $min_faces) $(range $capped_sums).
Redirect "unbeatable" Eval vm_compute in uncapped unbeatable_dice.
Redirect "listed" Eval vm_compute in uncapped listed_dice.
Redirect "unbeatable-capped" Eval vm_compute in capped $(range $caps) unbeatable_dice_under.
Redirect "listed-capped" Eval vm_compute in capped $(range $caps) listed_dice_under.
COQ
  coq Print.v
  for table in unbeatable listed unbeatable-capped listed-capped; do
    tr -d ' \n' <"$table.out" | grep -oE '\([-0-9][^()]*\)' |
      sed -E 's/\((.*),(\[.*\]),?(.*)\)/\1,\3,\2/; s/;/ /g' | sort >"$table"
  done
  cd ..
}

sweep() {
  "$program" --quiet sweep --faces=$faces --min-face=$min_faces --rows unbeatable --ilp 0 "$@" \
    >/dev/null
}
rows() { tail -qn +2 "$@" | cut -d, -f3-5 | sort; }
agree() { [[ -s $1 ]] && diff "$1" "$2" && echo "$1 and $2 agree on $(wc -l <"$1") rows"; }

test_the_statements() {
  local cap
  compute_in_coq
  mkdir program
  sweep --sum=$sums --out uncapped
  for cap in $(seq "${caps%..*}" "${caps#*..}"); do
    sweep --sum=$capped_sums --max-face "$cap" --out "cap-$cap"
  done
  rows uncapped/unbeatable.csv >program/unbeatable
  rows cap-*/unbeatable.csv >program/unbeatable-capped
  agree coq/unbeatable program/unbeatable
  agree coq/listed program/unbeatable
  agree coq/unbeatable-capped program/unbeatable-capped
  agree coq/listed-capped program/unbeatable-capped

  # The program names the family of each unbeatable die, and counts all the dice that it lists.
  grep -E ',(family|two_faced|sporadic|a_1_a_plus_1|alternating)$' uncapped/unbeatable.csv |
    rows - >program/listed
  agree coq/listed program/listed
  [[ $(awk -F, '{ all += $7 } END { print all }' uncapped/collectives.csv) == \
    $(wc -l <coq/listed) ]] || fail "the program predicts another number of dice"

  grep -vxF '0,4,[0 1 2 2 4 4 4]' program/unbeatable-capped >one-missing
  ! agree coq/listed-capped one-missing >difference || fail "a missing die went unnoticed"
  grep -qxF '< 0,4,[0 1 2 2 4 4 4]' difference
  echo "rejected: a missing die"
}

# Coq plays every die against every other, so these collectives are smaller.
test_the_least_advantage() {
  local faces=2..6 sums=-6..15 caps=2..5 options
  compile Computed/Least.v least
  cat >least/Print.v <<COQ
Require Import ZArith List.
From Counterdice Require Import Statements.Dice Computed.Least.
Import ListNotations.
Open Scope Z_scope.
Set Printing Depth 1000000.
Redirect "table" Eval vm_compute in least_advantages
  $(range $faces) $(range $sums) $(range $min_faces) (None :: map Some $(range $caps)).
COQ
  (cd least && coq Print.v)
  tr -d ' \n' <least/table.out | grep -oE '\([0-9][^()]*\)' | sed -E 's/[()]|None|Some//g' |
    sort >least/coq
  for options in '' "--max-face=$caps"; do
    "$program" --quiet safest --summary --faces=$faces --sum=$sums --min-face=$min_faces \
      ${options:+"$options"} --format csv --columns faces,sum,min_face,max_face,least_advantage |
      tail -n +2
  done | sort >least/program
  agree least/coq least/program

  sed 's/^5,15,0,,2$/5,15,0,,1/' least/program >least/one-wrong
  ! agree least/coq least/one-wrong >least/difference || fail "a wrong advantage went unnoticed"
  grep -qxF '< 5,15,0,,2' least/difference
  echo "rejected: a wrong least advantage"
}

test_the_champions() {
  local faces=2..5 sums=0..12
  compile Computed/Champions.v champions
  cat >champions/Print.v <<COQ
Require Import ZArith List.
From Counterdice Require Import Statements.Dice Computed.Champions.
Import ListNotations.
Open Scope Z_scope.
Set Printing Depth 1000000.
Redirect "table" Eval vm_compute in champion_table $(range $faces) $(range $sums).
COQ
  (cd champions && coq Print.v)
  tr -d ' \n' <champions/table.out | grep -oE '\([0-9][^()]*\)' | tr -d '()' | tr ';' ' ' | sort >champions/coq
  "$program" --quiet champion --faces=$faces --sum=$sums --format csv --columns faces,sum,die,total_score |
    tail -n +2 | sort >champions/program
  agree champions/coq champions/program

  sed 's/\[2 2 2\]/[1 2 3]/' champions/program >champions/one-wrong
  ! agree champions/coq champions/one-wrong >/dev/null || fail "a wrong champion went unnoticed"
  echo "rejected: a wrong champion"
}

{
  test_the_statements
  test_the_least_advantage
  test_the_champions
} &
statements=$!
test_the_check
wait "$statements"
