# List the recipes
default:
    @just --list --unsorted

# Run the tests that need nothing but Rust and python3
test:
    cargo test --workspace

# Also run the tests marked #[ignore]. Any service or download that they need is set up here
test-all: test
    bash -c 'source scripts/tools.sh && require_package mailpit && use_postgres \
        && cargo test --workspace --tests -- --ignored'

# Try the binary with OpenAI's, LangChain's and MCP's own Python packages, and follow the manual. It takes SEGUE_BIN too
test-clients:
    [ -n "${SEGUE_BIN:-}" ] || cargo build --release
    bash -c 'source scripts/tools.sh && use_python clients --requirement tests/clients/requirements.txt \
        && SEGUE_BIN=${SEGUE_BIN:-${CARGO_TARGET_DIR:-target}/release/segue} pytest -q -p no:cacheprovider tests/clients'

# Install outside the checkout in each of these ways, and run the demos there
test-install *WAYS="archive path git":
    bash scripts/test-install.sh {{ WAYS }}

# Pack the binary and its manual into target/dist
dist:
    bash scripts/dist.sh

# Check formatting and lints
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings
    cargo clippy --package segue --no-default-features -- -D warnings

# Lint all the Python, and test the training code
check-python:
    bash -c 'source scripts/tools.sh && use_python checks "ruff==0.17.*" "mypy==2.5.*" && ruff format --check && ruff check \
        && mypy --strict --ignore-missing-imports benches/condense \
        && cd training && mypy && python -m unittest discover -s tests'

# Test the web page in the chromium on the PATH. SEGUE_BIN names a binary that is already built
test-page *OPTIONS:
    [ -n "${SEGUE_BIN:-}" ] || cargo build --workspace --bin segue
    bash -c 'source scripts/tools.sh && use_python page "playwright==1.*" "pytest==9.*" "mypy==2.5.*" \
        && mypy --strict tests/page && pytest --quiet -p no:cacheprovider tests/page "$@"' - {{ OPTIONS }}

# Train the rewriter's tagger again. PUBLIC is a folder of the public data that the model card lists
train PUBLIC *OPTIONS:
    bash -c 'source scripts/tools.sh && use_python training --editable training && python -m rewriter "$@"' - \
        {{ quote(join(invocation_directory(), PUBLIC)) }} {{ OPTIONS }}

# Fit the judge of passages again. OPTIONS may be --also DOCS TURNS, with absolute paths
fit-judge *OPTIONS:
    cargo build --release
    cd training && python3 -m judge ../target/release/segue {{ OPTIONS }}

# Measure line coverage of core and engine, and fail under 85%
coverage:
    bash scripts/coverage.sh

# Fuzz utterances, and then the HTTP API, for this long each
fuzz SECONDS="600":
    bash scripts/fuzz-turns.sh {{ quote(SECONDS) }}
    cargo build --release
    bash scripts/fuzz-api.sh {{ quote(SECONDS) }}

# Load a server with 64 clients, and then with 100,000 sessions. SEGUE_DATABASE_URL puts them in Postgres
bench-crowd PATH SCRIPT=(justfile_directory() / "apps/cli/benches/turns/vehicles.txt"):
    cargo bench --package segue-cli --bench crowd -- \
        {{ quote(join(invocation_directory(), PATH)) }} {{ quote(join(invocation_directory(), SCRIPT)) }}

# Time the conversation in SCRIPT over the data at PATH. OPTIONS are --scale N and --turns N
bench PATH SCRIPT=(justfile_directory() / "apps/cli/benches/turns/vehicles.txt") *OPTIONS:
    cargo bench --package segue-cli --bench turns -- \
        {{ quote(join(invocation_directory(), PATH)) }} {{ quote(join(invocation_directory(), SCRIPT)) }} {{ OPTIONS }}

# Time start-up and turns over a live table of a million rows. PostgreSQL's programs must be on the PATH
bench-database:
    cargo bench --package segue-cli --bench database

# Time the rewriter's rules and its tagger, after short and long histories
bench-rewrite:
    cargo bench --package segue-cli --bench rewrite

# Time the loading of generated CSV files of up to a million rows
bench-load:
    cargo bench --package segue-cli --bench load

# Time LangChain's history-aware retriever with segue-rewrite and with llama.cpp. OPTIONS may be --model NAME
bench-condense *OPTIONS:
    cargo build --release
    bash -c 'source scripts/tools.sh && { command -v llama-server || install_from_conda_forge "llama.cpp=*=cpu*"; } \
        && use_python clients --requirement tests/clients/requirements.txt gguf huggingface_hub safetensors \
        && PYTHONPATH=benches python -m condense "${CARGO_TARGET_DIR:-target}/release/segue" "$@"' - {{ OPTIONS }}
