#!/usr/bin/env bash
# Runs every test, and reports the line coverage of core and engine. Arguments go to cargo-llvm-cov.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

require cargo-llvm-cov

# Profiles can be read only by the LLVM release that rustc was built with.
if [ -z "${LLVM_COV:-}" ] && [ ! -x "$(rustc --print target-libdir)/../bin/llvm-cov" ]; then
    llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
    if command -v "llvm-cov-$llvm" >/dev/null || install_from_conda_forge "llvm-tools=$llvm"; then
        LLVM_COV=$(command -v "llvm-cov-$llvm")
        LLVM_PROFDATA=$(command -v "llvm-profdata-$llvm")
        export LLVM_COV LLVM_PROFDATA
    else
        rustup component add llvm-tools
    fi
fi

cargo llvm-cov --workspace --ignore-filename-regex '(apps/(api|cli)|crates/(adapters|models|ports|segue))/' \
    --fail-under-lines 85 "$@"
