#!/usr/bin/env bash
# Packs the release binary with its manual, licences and completions, and prints the archive's path.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked
target=${CARGO_TARGET_DIR:-target}
segue=$target/release/segue
name=$("$segue" --version | tr ' ' -)-$(rustc --print host-tuple)
folder=$target/dist/$name

rm -rf "$folder"
mkdir -p "$folder/completions"
cp -R "$segue" README.md LICENSE-* docs crates/core/lexicon/dictionary.NOTICE "$folder"
for shell in bash zsh fish; do
    "$segue" completions $shell >"$folder/completions/segue.$shell"
done
tar -czf "$folder.tar.gz" -C "$target/dist" "$name"
rm -r "$folder"
realpath "$folder.tar.gz"
