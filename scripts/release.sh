#!/usr/bin/env bash
# Builds an archive for this system and a zip for Windows, in dist/: the binary, licences, shell completions, manual
# and examples. The zip needs MinGW (gcc-mingw-w64-x86-64).
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
windows=x86_64-pc-windows-gnu
scripts/cross.sh "$windows" build --release
binary=${CARGO_TARGET_DIR:-target}/release/gabarito
name=gabarito-$("$binary" --version | cut -d' ' -f2)-$(rustc --print host-tuple)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
folder=$stage/$name

mkdir -p "$folder/completions" dist
cp -r "$binary" README.md README.pt.md CHANGELOG.md LICENSE-MIT LICENSE-APACHE docs problems "$folder"
"$binary" completions bash >"$folder/completions/gabarito.bash"
"$binary" completions zsh >"$folder/completions/_gabarito"
"$binary" completions fish >"$folder/completions/gabarito.fish"
"$binary" completions powershell >"$folder/completions/gabarito.ps1"

# The crates linked into the binary ask for their notices to travel with it.
cargo tree --locked --package gabarito --target "$windows" --target "$(rustc --print host-tuple)" --edges normal,no-proc-macro --prefix none --format '{p} {l}, {r}' |
    grep -v '^gabarito\|^$' | sed 's/ (\*)$//' | sort -u |
    while read -r crate version licence; do
        printf '\n======== %s %s (%s)\n\n' "$crate" "$version" "$licence"
        find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}" -maxdepth 1 -type f \
            \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'copyright*' \) -exec cat {} +
    done >"$folder/THIRD-PARTY-LICENSES.txt"

tar -C "$stage" -czf "dist/$name.tar.gz" "$name"
echo "dist/$name.tar.gz"

zipped=${name%-"$(rustc --print host-tuple)"}-$windows
rm "$folder/gabarito"
cp "${CARGO_TARGET_DIR:-target}/$windows/release/gabarito.exe" "$folder"
mv "$folder" "$stage/$zipped"
python3 -m zipfile --create "dist/$zipped.zip" "$stage/$zipped"
echo "dist/$zipped.zip"
