FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package segue-cli

FROM debian:bookworm-slim
# The roots are for TLS to databases and services, and curl is for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /var/lib/segue --create-home segue
COPY --from=build /source/target/release/segue /usr/local/bin/segue
USER 10001
WORKDIR /var/lib/segue
ENV SEGUE_LISTEN=0.0.0.0:8080 \
    SEGUE_LOG_FORMAT=json \
    SEGUE_STATE_DIR=/var/lib/segue/state \
    SEGUE_CACHE_DIR=/var/lib/segue/cache
VOLUME /var/lib/segue
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=5m CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/ready"]
ENTRYPOINT ["segue"]
CMD ["serve"]
