ALTER TABLE guests ADD COLUMN banned_at DOUBLE PRECISION;

-- A name that a player objected to, as it read then.
CREATE TABLE reports (
    subject TEXT NOT NULL, -- a guest's id or a group's
    name TEXT NOT NULL,
    reporter TEXT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (subject, name, reporter)
);
CREATE INDEX reports_by_reporter ON reports (reporter);

CREATE TABLE refused_words (word TEXT PRIMARY KEY);

-- The one notice, in each language that the host wrote it in.
CREATE TABLE notices (
    language TEXT PRIMARY KEY,
    words TEXT NOT NULL,
    posted_at DOUBLE PRECISION NOT NULL,
    expires_at DOUBLE PRECISION -- null until the host takes it down
);

-- What the host asks of the servers, which alone may change what they hold in memory.
CREATE TABLE orders (
    id TEXT PRIMARY KEY,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    name TEXT NOT NULL, -- the new one, where the action gives one
    given_at DOUBLE PRECISION NOT NULL,
    taken_at DOUBLE PRECISION NOT NULL DEFAULT 0,
    outcome TEXT -- null until it ends; then empty, or why it failed
);

CREATE INDEX match_seats_by_start ON match_seats (started_at) WHERE guest_id IS NOT NULL;
