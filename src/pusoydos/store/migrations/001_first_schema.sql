CREATE TABLE guests (
    id TEXT PRIMARY KEY,
    token_hash TEXT UNIQUE, -- null once deleted
    name TEXT NOT NULL,
    is_program BOOLEAN NOT NULL,
    chips BIGINT NOT NULL, -- always the sum of the guest's ledger entries
    expires_at DOUBLE PRECISION NOT NULL,
    transfer_hash TEXT UNIQUE,
    transfer_expires_at DOUBLE PRECISION,
    next_token_hash TEXT UNIQUE -- given by a transfer; it replaces token_hash when first used
);
CREATE INDEX guests_by_expiry ON guests (expires_at);

-- Append-only. The entries of one reference sum to zero. A null guest is the house.
CREATE TABLE ledger (
    id {serial_key},
    reference TEXT NOT NULL,
    leg INTEGER NOT NULL,
    guest_id TEXT,
    amount BIGINT NOT NULL,
    reason TEXT NOT NULL,
    match_id TEXT,
    at DOUBLE PRECISION NOT NULL,
    UNIQUE (reference, leg)
);
CREATE INDEX ledger_by_guest ON ledger (guest_id, id) WHERE guest_id IS NOT NULL;

-- Open tables only. A quick table has a lobby while it waits, and each lobby has one such table.
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    version BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL,
    lobby TEXT UNIQUE,
    state TEXT NOT NULL
);
CREATE INDEX tables_by_due ON tables (due_at);

CREATE TABLE holdings (
    guest_id TEXT NOT NULL,
    code TEXT NOT NULL,
    resumable BOOLEAN NOT NULL,
    staked BOOLEAN NOT NULL,
    PRIMARY KEY (guest_id, code)
);
CREATE INDEX holdings_by_table ON holdings (code);
CREATE UNIQUE INDEX one_staked_seat ON holdings (guest_id) WHERE staked;

CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    stake INTEGER NOT NULL,
    for_chips BOOLEAN NOT NULL,
    started_at DOUBLE PRECISION NOT NULL,
    deals INTEGER NOT NULL DEFAULT 0,
    winner INTEGER
);
CREATE INDEX matches_by_table ON matches (code, started_at);
CREATE INDEX empty_matches ON matches (started_at) WHERE deals = 0;

-- The own_ columns count only what was played on the guest's account, not the house's.
CREATE TABLE match_seats (
    match_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    guest_id TEXT,
    name TEXT NOT NULL,
    bot TEXT,
    started_at DOUBLE PRECISION NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    stakes INTEGER NOT NULL DEFAULT 0,
    own_deals INTEGER NOT NULL DEFAULT 0,
    own_wins INTEGER NOT NULL DEFAULT 0,
    own_stakes INTEGER NOT NULL DEFAULT 0,
    own_match_won INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
);
CREATE INDEX match_seats_by_guest ON match_seats (guest_id, started_at) WHERE guest_id IS NOT NULL;

CREATE TABLE deals (
    match_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    cards TEXT NOT NULL,
    result TEXT NOT NULL, -- follows from the cards; kept so that listing a match replays nothing
    PRIMARY KEY (match_id, number)
);

CREATE TABLE leases (
    server TEXT PRIMARY KEY,
    expires_at DOUBLE PRECISION NOT NULL
);
