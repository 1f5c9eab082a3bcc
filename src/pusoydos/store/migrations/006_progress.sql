-- The daily deals of every day, past and to come, follow from the one whose purpose is 'daily'.
CREATE TABLE site_secrets (
    purpose TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);

-- A day is a date in the Philippines, as YYYY-MM-DD.
ALTER TABLE matches ADD COLUMN day TEXT;

-- Written with the table that it names, so a guest has one try a day whatever races.
CREATE TABLE daily_tries (
    guest_id TEXT NOT NULL,
    day TEXT NOT NULL,
    code TEXT, -- null once the table has closed
    match_id TEXT NOT NULL,
    deals INTEGER NOT NULL DEFAULT 0,
    stakes INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guest_id, day)
);
CREATE INDEX daily_tries_by_day ON daily_tries (day, deals, stakes);

-- The match in which a bot played the day's deals from the player's seat.
CREATE TABLE daily_pars (
    day TEXT PRIMARY KEY,
    match_id TEXT NOT NULL
);

-- Written with the deal. A guest's rating is that of their last row.
CREATE TABLE rated_deals (
    guest_id TEXT NOT NULL,
    ordinal INTEGER NOT NULL, -- the guest's first rated deal is 1
    match_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    rating_before DOUBLE PRECISION NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (guest_id, ordinal)
);

CREATE TABLE solved_puzzles (
    guest_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    day TEXT NOT NULL, -- the last on which they solved it
    PRIMARY KEY (guest_id, number)
);
