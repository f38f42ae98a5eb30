-- The last attempt to send each action. No sweep removes a row, since any old session may yet be restored.
CREATE TABLE action_dispatches (
    owner     TEXT    NOT NULL,
    action_id TEXT    NOT NULL,
    attempt   INTEGER NOT NULL,
    revision  INTEGER NOT NULL,
    -- Microseconds since the Unix epoch.
    began_at  INTEGER NOT NULL,
    state     TEXT    NOT NULL CHECK (state IN ('dispatching', 'dispatched', 'failed', 'unknown')),
    report    TEXT    NOT NULL,
    PRIMARY KEY (owner, action_id)
) STRICT;
