CREATE TABLE conversation_sessions (
    -- Empty for the anonymous owner.
    owner              TEXT    NOT NULL,
    id                 TEXT    NOT NULL,
    revision           INTEGER NOT NULL,
    -- Microseconds since the Unix epoch.
    started_at         INTEGER NOT NULL,
    last_active_at     INTEGER NOT NULL,
    query_count        INTEGER NOT NULL,
    actions_prepared   INTEGER NOT NULL,
    actions_dispatched INTEGER NOT NULL,
    snapshot_version   INTEGER NOT NULL,
    -- The whole session as JSON. The columns above repeat parts of it for queries.
    snapshot           TEXT    NOT NULL,
    PRIMARY KEY (owner, id)
) STRICT;

CREATE INDEX conversation_sessions_by_last_active ON conversation_sessions (last_active_at);
