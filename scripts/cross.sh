#!/usr/bin/env bash
# Runs a cargo command for another system: scripts/cross.sh TARGET COMMAND [ARGUMENTS]
# With rustup, add the target first. Without it, conda-forge's Rust compiles the standard library too.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$1 command=$2
shift 2

if [[ $target != *-windows-* ]]; then
    # Only type-checked, so the grammars' C needs no compiler and no SDK.
    export "CC_${target//-/_}=true" "AR_${target//-/_}=true" SDKROOT=/
fi
if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
    exec cargo "$command" --locked --target "$target" "$@"
fi
rust=$PWD/target/ci-rust
[[ -x $rust/bin/cargo ]] || micromamba create -qy -p "$rust" -c conda-forge rust=1.95.0 rust-src=1.95.0 >&2
PATH=$rust/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_BUILD_BUILD_DIR=$PWD/target/cross \
    exec cargo "$command" --locked --target "$target" -Zbuild-std=std,panic_abort "$@"
