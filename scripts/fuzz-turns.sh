#!/usr/bin/env bash
# Fuzzes utterances with libFuzzer for $1 seconds, from the benchmarks' conversations and the lexicon's words.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
require cargo-fuzz

work="$PWD/target/fuzz"
mkdir -p "$work/corpus"
grep -hv '^#' apps/cli/benches/turns/*.txt | split --lines=3 - "$work/corpus/seed-"
grep -hv '^#' crates/core/lexicon/*.toml | grep -oE "[a-z][a-z' ]{1,20}[a-z]" | sort -u | sed 's/.*/" & "/' >"$work/words"

# Segue has no unsafe code, so a sanitizer would only slow it, and the words stand in for traced comparisons.
cargo fuzz run turns "$work/corpus" --sanitizer none --no-trace-compares --debug-assertions --codegen-units 16 --target-dir "$work" -- \
    -max_total_time="$1" -max_len=400 -timeout=10 -dict="$work/words" -artifact_prefix="$work/"
