# Two replicas on one Postgres, on ports 8080 and 8081 of this machine. See docs/operating.md.
services:
  segue:
    build: .
    command: [serve, --demo, agency]
    environment:
      SEGUE_API_KEYS: ${SEGUE_API_KEYS:?set it to owner:key pairs}
      SEGUE_DATABASE_URL: postgres://segue:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/segue
      SEGUE_RATE_LIMIT: 100/s
      # Longer than a send may take, and shorter than Docker's own patience below.
      SEGUE_SHUTDOWN_GRACE: 20s
    stop_grace_period: 25s
    ports:
      - 127.0.0.1:8080-8081:8080
    volumes:
      - segue:/var/lib/segue
    deploy:
      replicas: 2
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: pgvector/pgvector:pg17
    environment:
      POSTGRES_USER: segue
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets the cluster up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, segue]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  segue:
  postgres:
