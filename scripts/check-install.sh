#!/usr/bin/env bash
# Installs the last commit in the two ways that users do, and solves an example away from the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target

cargo install --debug --locked --git "file://$checkout" --root "$work/from-git"

# The packages name each other by version, so until they are published they are patched in.
cargo package --workspace --locked --no-verify
mkdir "$work/packages"
patches=()
for archive in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -C "$work/packages" -xzf "$archive"
    folder=$work/packages/$(basename "$archive" .crate)
    crate=$(basename "${folder%-*}")
    if [ "$crate" = gabarito ]; then
        main=$folder
    else
        patches+=(--config "patch.crates-io.$crate.path='$folder'")
    fi
done
cargo install --debug --path "$main" --root "$work/from-package" "${patches[@]}"

cd "$work"
example=$checkout/problems/camisetas/data/sample/1
for root in from-git from-package; do
    "$root/bin/gabarito" solve camisetas <"$example.in" | cmp - "$example.ans"
    "$root/bin/gabarito" show camisetas >/dev/null
    echo "$root: solved the example"
done
