#!/usr/bin/env bash
# Submits a sweep to Slurm: a job array with a task for each shard, and a merge that waits for it.
set -euo pipefail

refuse() {
  cat >&2 <<TEXT
error: $1

Usage: slurm-sweep.sh SHARDS [SBATCH_OPTION...] -- --out DIR [SWEEP_ARGUMENT...]

The shards and their logs go to DIR.shards, and the merged run to DIR. The same command again
resumes what is unfinished. COUNTERDICE names the program, if it is not on the PATH.
TEXT
  exit 2
}

# Slurm runs this same script for the jobs. Their arguments are passed on as arguments, so no shell
# reads them a second time.
run_job() {
  local role=$1 program=$2 shards=$3 out=$4 folders=() index
  shift 4
  export RAYON_NUM_THREADS=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
  if [[ $role == --shard-job ]]; then
    index=$SLURM_ARRAY_TASK_ID
    exec "$program" "$@" --shard "$index/$shards" --out "$out.shards/$index"
  fi
  for ((index = 0; index < shards; index++)); do folders+=("$out.shards/$index"); done
  exec "$program" merge "${folders[@]}" --out "$out"
}

# Shows the estimate for a sweep, and exits if it is faulty or would be refused.
rehearse() {
  echo "$1:" >&2
  "${@:2}" --dry-run --strict >&2
}

submit() {
  # Neither array is ever empty, which bash before 4.4 would take for unbound.
  local shards=${1:-} site=(--parsable --requeue --open-mode=append) sweep=(sweep) out='' program array merge
  [[ $shards =~ ^[1-9][0-9]{0,3}$ ]] || refuse "the first argument is the number of shards"
  shift
  while (($#)) && [[ $1 != -- ]]; do
    case $1 in
      -a* | --array | --array=*) refuse "$1 is set by this script" ;;
    esac
    site+=("$1") && shift
  done
  (($#)) || refuse "a -- must come before the sweep's arguments"
  shift
  while (($#)); do
    case $1 in
      --out) out=${2:-} && (($# > 1)) && shift ;;
      --out=*) out=${1#--out=} ;;
      --shard | --shard=* | --dry-run) refuse "$1 is not for this script" ;;
      --fresh) refuse "--fresh would restart every requeued task; choose a new --out" ;;
      *) sweep+=("$1") ;;
    esac
    shift
  done
  [[ -n $out ]] || refuse "--out is missing"
  program=$(command -v "${COUNTERDICE:-counterdice}") || refuse "counterdice was not found"
  command -v sbatch >/dev/null || refuse "sbatch was not found"
  program=$(realpath -- "$program")
  out=$(realpath -m -- "$out")

  # A mistake should show here, and not after a wait in the queue.
  rehearse "the whole sweep" "$program" "${sweep[@]}" --out "$out"
  rehearse "each shard" "$program" "${sweep[@]}" --shard "0/$shards" --out "$out.shards/0"
  mkdir -p "$out.shards"
  local logs=${out//%/%%}.shards
  array=$(sbatch --job-name=counterdice --output="$logs/%a.log" "${site[@]}" \
    --array="0-$((shards - 1))" "$0" --shard-job "$program" "$shards" "$out" "${sweep[@]}")
  array=${array%%;*}
  echo "array $array"
  if ! merge=$(sbatch --job-name=counterdice-merge --output="$logs/merge.log" "${site[@]}" \
    --dependency="afterok:$array" --kill-on-invalid-dep=yes "$0" --merge-job "$program" "$shards" "$out"); then
    # The array is left to run: a limit on the number of jobs would refuse the merge every time.
    echo "error: the merge was refused, but the array runs. Stop it with 'scancel $array', or when it has ended, give:" >&2
    printf '  %q merge %q/{0..%d} --out %q\n' "$program" "$out.shards" $((shards - 1)) "$out" >&2
    exit 2
  fi
  echo "merge ${merge%%;*}"
}

case ${1:-} in
  --shard-job | --merge-job) run_job "$@" ;;
  *) submit "$@" ;;
esac
