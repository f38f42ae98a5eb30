CREATE TABLE segue_sessions (
    -- Empty for the anonymous owner.
    owner              TEXT COLLATE "C" NOT NULL,
    id                 TEXT COLLATE "C" NOT NULL,
    revision           BIGINT NOT NULL,
    -- Microseconds since the Unix epoch.
    started_at         BIGINT NOT NULL,
    last_active_at     BIGINT NOT NULL,
    query_count        BIGINT NOT NULL,
    actions_prepared   BIGINT NOT NULL,
    actions_dispatched BIGINT NOT NULL,
    snapshot_version   BIGINT NOT NULL,
    -- The whole session as JSON. It is not JSONB, which refuses \u0000.
    snapshot           TEXT   NOT NULL,
    PRIMARY KEY (owner, id)
);

CREATE INDEX segue_sessions_by_last_active ON segue_sessions (last_active_at);

-- The last attempt to send each action. No sweep removes a row, since any old session may yet be restored.
CREATE TABLE segue_dispatches (
    owner     TEXT COLLATE "C" NOT NULL,
    action_id TEXT COLLATE "C" NOT NULL,
    attempt   BIGINT NOT NULL,
    revision  BIGINT NOT NULL,
    -- Microseconds since the Unix epoch.
    began_at  BIGINT NOT NULL,
    state     TEXT   NOT NULL CHECK (state IN ('dispatching', 'dispatched', 'failed', 'unknown')),
    report    TEXT   NOT NULL,
    PRIMARY KEY (owner, action_id)
);
