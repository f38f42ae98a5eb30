#!/usr/bin/env bash
# Fuzzes a server on loopback against its own OpenAPI document, in rounds, for at least $1 seconds.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh
use_python fuzz "schemathesis==4.*"
segue=$(realpath "${2:-target/release/segue}")

cd "$(mktemp -d)"
SEGUE_API_KEYS=fuzz:key SEGUE_EMBEDDING_MODEL=off \
    "$segue" serve --listen 127.0.0.1:0 --state-dir state --demo agency --demo handbook 2>log &
trap 'kill $!' EXIT
until url=$(grep -o 'http://.*' log); do kill -0 $!; sleep 0.2; done

# A body can fit the schema and still name no field or action, so a 400 for one is no failure.
SECONDS=0
while ((SECONDS < $1)); do
    schemathesis run "$url/openapi.json" --header 'Authorization: Bearer key' --max-examples 300 \
        --checks not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance
done
