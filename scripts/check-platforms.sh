#!/usr/bin/env bash
# Tries counterdice on other platforms than this one, which must be Linux on x86-64.
#
#   oldest    compiles it with the oldest Rust that Cargo.toml names
#   windows   compiles it for Windows on x86-64
#   macos     compiles it for macOS on Apple's processors
#   aarch64   runs the solvers' tests, with NEON, and two sweeps under qemu
#
# Without arguments it does all four. Rust comes from conda-forge, so it needs micromamba.
# aarch64 also needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=${XDG_CACHE_HOME:-$HOME/.cache}/counterdice-platforms
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
# conda-forge has the standard library of this version for all three targets.
cross=1.90
export CARGO_TARGET_DIR=$tools/target

# Runs cargo with the Rust of a version, and the standard library of a target.
cargo_for() {
  local version=$1 target=$2 command=$3
  local prefix=$tools/$version-$target
  [[ -x $prefix/bin/cargo ]] ||
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "rust=$version" "rust-std-$target"
  PATH=$prefix/bin:$PATH cargo "$command" --locked --target "$target" "${@:4}"
}

run_on_aarch64() {
  local target=aarch64-unknown-linux-gnu
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
  export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
  cargo_for $cross $target test --test library -- solvers:: boxes:: tournament::

  # One sweep lists and one counts by boxes. Their tables must be those made on x86-64.
  local runs=$tools/runs
  rm -rf "$runs"
  cargo_for $cross $target run -- --quiet sweep --faces 6 --sum 21 --ilp all --out "$runs/six-21" >/dev/null
  cmp "$runs/six-21/SHA256SUMS" results/six-21/SHA256SUMS
  cargo_for $cross $target run -- --quiet sweep --faces 2..16 --sum natural --min-face 0..1 \
    --rows unbeatable --ilp 100 --out "$runs/natural" >/dev/null
  cargo_for $cross $target run -- diff "$runs/natural" results/natural
}

[[ $# -gt 0 ]] || set -- oldest windows macos aarch64
for platform; do
  case $platform in
    oldest) cargo_for "$oldest" x86_64-unknown-linux-gnu check --all-targets ;;
    windows) cargo_for $cross x86_64-pc-windows-msvc check --all-targets ;;
    macos) cargo_for $cross aarch64-apple-darwin check --all-targets ;;
    aarch64) run_on_aarch64 ;;
    *) echo "usage: $0 [oldest] [windows] [macos] [aarch64]" >&2 && exit 2 ;;
  esac
  echo "$platform: passed"
done
