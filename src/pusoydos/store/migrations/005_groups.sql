CREATE TABLE groups (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    version BIGINT NOT NULL,
    due_at DOUBLE PRECISION NOT NULL, -- 0 from each change until its tables agree with it
    state TEXT NOT NULL
);
CREATE INDEX groups_by_due ON groups (due_at);

-- Everyone whose name a group holds, whether or not they are still a member.
CREATE TABLE group_people (
    guest_id TEXT NOT NULL,
    group_id TEXT NOT NULL,
    is_member BOOLEAN NOT NULL,
    PRIMARY KEY (guest_id, group_id)
);

-- Who has a group's page open. A row holds only while its server has a lease.
CREATE TABLE group_visits (
    group_id TEXT NOT NULL,
    server TEXT NOT NULL,
    guest_id TEXT NOT NULL,
    PRIMARY KEY (group_id, server, guest_id)
);

-- A group's open tables, each written by the table itself.
CREATE TABLE group_tables (
    code TEXT PRIMARY KEY,
    group_id TEXT NOT NULL,
    opened_at DOUBLE PRECISION NOT NULL,
    report TEXT NOT NULL
);
CREATE INDEX group_tables_by_group ON group_tables (group_id);

-- A row is added by the transaction that ends a deal, and deleted by the one that counts it.
CREATE TABLE uncounted_deals (
    id {serial_key},
    group_id TEXT NOT NULL,
    report TEXT NOT NULL
);
CREATE INDEX uncounted_deals_by_group ON uncounted_deals (group_id, id);

-- A season's head-to-head, deleted just after it ends. Each pair has a row from either side.
CREATE TABLE rivalries (
    group_id TEXT NOT NULL,
    season INTEGER NOT NULL,
    guest_id TEXT NOT NULL,
    rival_id TEXT NOT NULL,
    deals INTEGER NOT NULL,
    ahead INTEGER NOT NULL,
    behind INTEGER NOT NULL,
    margin BIGINT NOT NULL,
    PRIMARY KEY (group_id, season, guest_id, rival_id)
);

ALTER TABLE matches ADD COLUMN group_id TEXT;
