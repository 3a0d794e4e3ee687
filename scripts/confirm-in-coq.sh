#!/usr/bin/env bash
# Holds a run's histograms, and collectives.csv, against the counter that is proved in Coq. See docs/referee.md.
set -euo pipefail
export LC_ALL=C
scripts=$(dirname "$(realpath "$0")")
usage='Usage: confirm-in-coq.sh DIR [--faces-up-to N] [--receipt FILE]'
header=faces,sum,min_face,max_face,dice,sha256,checker,version

stop() {
  printf '%s\n' "confirm-in-coq: $2" "${@:3}" >&2
  exit "$1"
}

run='' most_faces='' receipt=''
while (($#)); do
  case $1 in
    --help | -h) echo "$usage" && exit ;;
    --faces-up-to) [[ ${2-} =~ ^[0-9]+$ ]] || stop 2 "$1 needs a number"; most_faces=$2 && shift ;;
    --receipt) [[ ${2-} == [!-]* ]] || stop 2 "$1 needs a file"; receipt=$2 && shift ;;
    *) [[ $1 == [!-]* && -z $run ]] || stop 2 "unexpected argument '$1'" "$usage"; run=$1 ;;
  esac
  shift
done
[[ -n $run ]] || stop 2 "give the folder of a run" "$usage"
for table in "$run"/{advantages,collectives}.csv; do
  [[ -f $table && -r $table ]] || stop 2 "cannot read $table: give a finished sweep, not a shard"
done

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT

# Lists KEY and dice for each collective that is asked for, and puts its lines in a file named KEY.
work=$work awk -F, -v most="$most_faces" '
  function damaged(why) { print FILENAME ", line " FNR ": " why >"/dev/stderr"; failed = 1; exit 4 }
  { key = $1 "," $2 "," $3 "," $4; first = FILENAME == ARGV[1] }
  FNR == 1 && key "," $5 "," $6 (first ? $8 $9 : NF) != "faces,sum,min_face,max_face," \
    (first ? "dice,unbeatableleast_advantagegreatest_advantage" : "advantage,dice6") { damaged("this is not the header") }
  FNR == 1 { next }
  key "," $5 !~ /^[0-9]+,-?[0-9]+,-?[0-9]+,(-?[0-9]+)?,[0-9]+$/ { damaged("this is not a row") }
  first && (key in listed) { damaged("the collective " key " is there twice") }
  first { listed[key] = $6 "," $8 "," $9 }
  !first && !(key in listed) { damaged("collectives.csv does not have the collective " key) }
  most != "" && $1 > most + 0 { next }
  first { print key, $5; next }
  file != ENVIRON["work"] "/" key { close(file); file = ENVIRON["work"] "/" key }
  { print >>file }
  !(key in low) { low[key] = ($5 == 0 ? $6 : 0) "," $5 }
  { high[key] = $5 }
  END {
    for (key in low) if (!failed && listed[key] != low[key] "," high[key]) {
      print "the collective " key " differs: its unbeatable dice, least and greatest advantage are " \
        listed[key] " in collectives.csv, but " low[key] "," high[key] " in advantages.csv" >"/dev/stderr"
      exit 4
    }
  }
' "$(realpath "$run")"/{collectives,advantages}.csv >"$work/asked" || stop 4 "$run is damaged"
asked=$(wc -l <"$work/asked")
((asked)) || stop 2 "$run has no collective${most_faces:+ with up to $most_faces faces}"
while read -r key _; do
  [[ -f $work/$key ]] || stop 4 "the collective $key has no rows in $run/advantages.csv"
done <"$work/asked"

# A row of the receipt counts only if it is whole. read drops a last line that has no line end.
declare -A vouched
if [[ -n $receipt && -s $receipt ]]; then
  [[ -f $receipt && $(sed '1s/^\xef\xbb\xbf//; s/\r$//; q' "$receipt") == "$header" ]] ||
    stop 2 "$receipt is no receipt, which starts with $header"
  while read -r row; do vouched[row ${row%,*}]=1; done <"$receipt"
fi
record() { [[ -z $receipt ]] || echo "$1" >>"$receipt" || stop 2 "cannot write to $receipt"; }
[[ -s $receipt ]] || record "$header"
[[ -z $receipt || -z $(tail -c 1 "$receipt") ]] || record ''

counter=$("$scripts/confirm-in-coq/build.sh") || stop 2 "the counter could not be built"
version=$(sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q}' "$scripts/../Cargo.toml")
cores=$(nproc) confirmed=0 skipped=0
ulimit -s "$(ulimit -Hs)"
while read -r key dice; do
  digest=$(sha256sum <"$work/$key")
  row=$key,$dice,${digest%% *},coq
  [[ -z ${vouched[row $row]-} ]] || { ((++skipped)) && continue; }
  start=$SECONDS
  "$counter" "$cores" "$key" >"$work/proved" &
  wait $! || stop 3 "the counter gave no result for the collective $key"
  echo "$dice" >>"$work/$key"
  diff "$work/$key" "$work/proved" >"$work/difference" ||
    stop 4 "the collective $key differs (< the run, > the counter):" "$(head "$work/difference")"
  record "$row,$version"
  echo "$((++confirmed + skipped)) of $asked: $key, $dice dice, $((SECONDS - start)) s" >&2
done <"$work/asked"

echo "Collectives of $run/advantages.csv${most_faces:+ with up to $most_faces faces}:"
echo "confirmed by the proved counter: $confirmed"
[[ -z $receipt ]] || echo "skipped, as the receipt has them: $skipped"
