#!/usr/bin/env bash
# Installs Segue outside the checkout in each way that is named (archive, path, git), and tries it there.
set -euo pipefail
cd "$(dirname "$0")/.."
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install() {
    case $1 in
    archive) tar -xzf "$(bash scripts/dist.sh)" -C "$2/bin" --strip-components 1 ;;
    path) cargo install --locked --path apps/cli --root "$2" ;;
    git) cargo install --locked --git "file://$PWD" --rev "$(git rev-parse HEAD)" segue-cli --root "$2" ;;
    esac
}

# The input, what the output must hold, and the arguments.
says() {
    local output
    output=$(env -i HOME="$PWD" SEGUE_EMBEDDING_MODEL=off bin/segue "${@:3}" <<<"$1")
    grep -qF "$2" <<<"$output" || {
        echo "error: segue ${*:3} did not say \"$2\": $output" >&2
        return 1
    }
}

for way in "$@"; do
    mkdir -p "$scratch/$way/bin"
    install "$way" "$scratch/$way"
    (
        cd "$scratch/$way"
        says $'BMW estates under £25k\ncheaper ones' '£22,500'
        says $'the capital of Spain\nwhat about France?' Paris chat --demo geography
        says $'email Acme Joinery about lunch\nsend it' outbox chat --demo agency
        says $'Tell me about PTO\nDoes it carry over?' time-off.md chat --demo handbook
        says 'Explain the power redundancy modes' power.md chat --demo server-manual
        says '{"history": [{"role": "user", "content": "What is a heat pump?"}], "query": "How loud is it?"}' \
            'heat pump?' rewrite
    )
    echo "$way: it runs"
done
