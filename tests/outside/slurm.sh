#!/usr/bin/env bash
# scripts/slurm-sweep.sh on a throw-away Slurm cluster on loopback, with one task killed and
# requeued. Needs root, slurm-wlm and munge. COUNTERDICE names the program.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
daemons=()
finish() {
  local status=$?
  ((status == 0)) || tail -n 15 "$work"/*.log "$work"/*.shards/*.log >&2 || true
  ((status == 0)) || timeout 10 scancel --user=root || true
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap finish EXIT
chmod 755 "$work"
cd "$work"
mkdir state spool

await() {
  for _ in $(seq 2400); do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.05
  done
  echo "gave up waiting for: $*" >&2
  return 1
}
is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
is_drained() { local jobs && jobs=$(squeue --noheader) && [[ -z $jobs ]]; }
is_pending() { [[ $(squeue --noheader --jobs="$1" --format=%t) == PD ]]; }

# This sbatch runs the array at once, and refuses the merge.
mkdir mock
cat >mock/sbatch <<'MOCK'
#!/usr/bin/env bash
[[ $* != *--dependency=* ]] || exit 1
while [[ $1 == --* ]]; do shift; done
for task in 0 1; do SLURM_ARRAY_TASK_ID=$task "$@" >&2; done
echo '4711;local'
MOCK
chmod +x mock/sbatch
status=0
PATH=$work/mock:$PATH "$root/scripts/slurm-sweep.sh" 2 -- -n 4 --out "it's \$(false)" >ids 2>refused.log || status=$?
[[ $status == 2 && $(<ids) == 'array 4711' ]]
bash -c "$(tail -n 1 refused.log) --quiet" >/dev/null
"$COUNTERDICE" check "it's \$(false)" --quiet >/dev/null

host=$(hostname -s)
[[ $(getent ahostsv4 "$host") == 127.* ]] || { echo "$host must resolve to loopback" >&2 && exit 1; }
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=local
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
# This is what keeps the daemons on loopback.
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
# A requeued job waits until its credential has expired.
AuthInfo=socket=$work/munge.sock,cred_expire=5
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=$host NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
mungekey --create --keyfile="$work/munge.key"
munged --foreground --key-file="$work/munge.key" --socket="$work/munge.sock" \
  --pid-file="$work/munge.pid" --seed-file="$work/munge.seed" 2>munged.log &
daemons+=($!)
await test -S munge.sock
slurmctld -D 2>slurmctld.log &
daemons+=($!)
slurmd -D 2>slurmd.log &
daemons+=($!)
await is_idle

# These names must reach the jobs as text.
out="it's 100%a \$(false); x"
cp "$root/examples/claims.toml" "my claims.toml"
sweep=(--faces 2..10 --sum 'n*(n+1)/2..natural+2' --ilp 60000 --compress --claims "my claims.toml")
submit() {
  "$root/scripts/slurm-sweep.sh" 3 --partition=main --cpus-per-task=1 -- \
    "${sweep[@]}" --checkpoint-every 0.1 --out "$out"
}
"$COUNTERDICE" sweep -n 3 --out taken --quiet >/dev/null
for mistake in "-- -n 4 --out taken" "-- -n 22 -s natural --out vast" "--array=0-2%1 -- --out fine"; do
  status=0
  # shellcheck disable=SC2086
  "$root/scripts/slurm-sweep.sh" 1000 $mistake 2>/dev/null || status=$?
  [[ $status == 2 ]]
  is_drained
done

task=$(submit | sed -n 's/^array //p')_1
await grep -q '"checkpoint"' "$out.shards/1/manifest.json"
scontrol requeue "$task"
await is_pending "$task"
grep -q '"complete": false' "$out.shards/1/manifest.json"
await is_drained
grep -q 'resuming after' "$out.shards/1.log"

"$COUNTERDICE" sweep "${sweep[@]}" --out plain --quiet >/dev/null
cmp plain/SHA256SUMS "$out/SHA256SUMS"
(cd "$out" && sha256sum --check --quiet SHA256SUMS)

rm -r "$out"
submit >/dev/null
await is_drained
grep -q 'reusing the rows' "$out.shards/2.log"
cmp plain/SHA256SUMS "$out/SHA256SUMS"
sweep=(--faces 12..16 --sum natural --rows unbeatable --ilp 100)
out=boxes
submit >/dev/null
await is_drained
"$COUNTERDICE" sweep "${sweep[@]}" --out plain-boxes --quiet >/dev/null
cmp plain-boxes/SHA256SUMS boxes/SHA256SUMS
echo "Slurm: a requeued sweep, a resubmitted one and one by boxes each equal the plain one"
