ALTER TABLE guests ADD COLUMN face TEXT NOT NULL DEFAULT '';

-- What the coach found in a guest's own moves, for their latest reviewed deals.
CREATE TABLE reviewed_deals (
    guest_id TEXT NOT NULL,
    match_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    played_at DOUBLE PRECISION NOT NULL,
    mistakes TEXT NOT NULL, -- a JSON list of store.mistakes.Mistake
    PRIMARY KEY (guest_id, match_id, number)
);
