-- SQLite cannot drop a unique column, so the guests are copied out and back.
CREATE TABLE earlier_guests AS SELECT * FROM guests;
DROP TABLE guests;

CREATE TABLE guests (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL, -- empty once deleted
    is_program BOOLEAN NOT NULL,
    chips BIGINT NOT NULL, -- always the sum of the guest's ledger entries
    expires_at DOUBLE PRECISION NOT NULL,
    preferences TEXT NOT NULL DEFAULT '{}',
    phrase_hash TEXT UNIQUE,
    phrase_made_at DOUBLE PRECISION
);
CREATE INDEX guests_by_expiry ON guests (expires_at);

-- One row for each token that works. A link belongs to the device that made it, and ends with it.
CREATE TABLE devices (
    id TEXT PRIMARY KEY, -- the first 24 characters of token_hash
    token_hash TEXT NOT NULL,
    guest_id TEXT NOT NULL,
    browser TEXT NOT NULL DEFAULT '',
    system TEXT NOT NULL DEFAULT '',
    signed_in_at DOUBLE PRECISION, -- null for a token from before this table
    seen_at DOUBLE PRECISION, -- null until the token is first used
    replaced_by TEXT, -- the device whose first use signs this one out
    transfer_hash TEXT UNIQUE,
    transfer_keeps BOOLEAN NOT NULL DEFAULT FALSE,
    transfer_expires_at DOUBLE PRECISION
);
CREATE INDEX devices_by_guest ON devices (guest_id);
CREATE INDEX devices_by_successor ON devices (replaced_by) WHERE replaced_by IS NOT NULL;

INSERT INTO guests (id, name, is_program, chips, expires_at)
SELECT id, CASE WHEN token_hash IS NULL THEN '' ELSE name END, is_program, chips, expires_at
FROM earlier_guests;

INSERT INTO devices (id, token_hash, guest_id, replaced_by, transfer_hash, transfer_expires_at)
SELECT substr(token_hash, 1, 24), token_hash, id, substr(next_token_hash, 1, 24), transfer_hash,
    transfer_expires_at
FROM earlier_guests WHERE token_hash IS NOT NULL;

INSERT INTO devices (id, token_hash, guest_id)
SELECT substr(next_token_hash, 1, 24), next_token_hash, id
FROM earlier_guests WHERE token_hash IS NOT NULL AND next_token_hash IS NOT NULL;

DROP TABLE earlier_guests;
