ALTER TABLE holdings ADD COLUMN unpaid BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE holdings ADD COLUMN queued BOOLEAN NOT NULL DEFAULT FALSE;

-- Open tables with a person connected. Kept apart, so that a move updates no more indexes.
CREATE TABLE listings (
    code TEXT PRIMARY KEY,
    people INTEGER NOT NULL,
    vacancy TEXT -- the lobby to which a running quick table can offer a seat
);
CREATE INDEX listings_by_vacancy ON listings (vacancy, people) WHERE vacancy IS NOT NULL;

ALTER TABLE matches ADD COLUMN paid_deals INTEGER NOT NULL DEFAULT 0;
UPDATE matches SET paid_deals = deals WHERE for_chips;

-- A letter for each move: p for the player, t for the timer, b for a bot. Null if not recorded.
ALTER TABLE deals ADD COLUMN authors TEXT;
ALTER TABLE deals ADD COLUMN for_chips BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE deals SET for_chips = TRUE WHERE match_id IN (SELECT id FROM matches WHERE for_chips);
ALTER TABLE deals ADD COLUMN finished_at DOUBLE PRECISION NOT NULL DEFAULT 0;
-- Schema 1 kept the time only of a deal that was paid.
UPDATE deals SET finished_at = COALESCE(
    (SELECT at FROM ledger WHERE reference = 'deal ' || deals.match_id || ' ' || number AND leg = 0),
    (SELECT started_at FROM matches WHERE id = deals.match_id)
);

-- Each seat of each finished deal, written once, with the deal. Its holder is the row of
-- match_seats with the same match_id, seat and first_deal.
CREATE TABLE deal_seats (
    match_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    first_deal INTEGER NOT NULL,
    first_move INTEGER NOT NULL, -- the moves before this one were an earlier holder's
    covered BOOLEAN NOT NULL, -- a bot made some of the moves of the guest who held it
    own BOOLEAN NOT NULL, -- it counts for a guest, and not for the house
    staked BOOLEAN NOT NULL, -- it moved that guest's chips
    stayed BOOLEAN NOT NULL, -- it is their own, and they had not left when it ended
    place INTEGER NOT NULL,
    stakes INTEGER NOT NULL,
    chips INTEGER NOT NULL, -- what the holder was paid, whether guest or bot
    PRIMARY KEY (match_id, number, seat)
);

-- A result reads {"scores":[-1,1],"places":[2,1]}. The two databases share no JSON functions.
-- The ledger says whose each deal for chips was. Of a tally only the count is known.
WITH RECURSIVE split (match_id, number, seat, scores, places) AS (
    SELECT match_id, number, 0, substr(result, 12),
        substr(ltrim(substr(result, 12), '-0123456789,'), 13)
    FROM deals
    UNION ALL
    SELECT match_id, number, seat + 1, substr(ltrim(scores, '-0123456789'), 2), substr(places, 3)
    FROM split WHERE substr(places, 2, 1) = ','
), scored AS (
    SELECT split.match_id, number, split.seat, for_chips, stake,
        CAST(substr(places, 1, 1) AS INTEGER) AS place,
        CAST(substr(scores, 1, length(scores) - length(ltrim(scores, '-0123456789'))) AS INTEGER)
            AS stakes,
        bot IS NOT NULL AND bot <> 'program' AS house_bot,
        CASE WHEN for_chips THEN ledger.guest_id IS NOT NULL
            ELSE number <= own_deals - own_match_won OR (own_match_won = 1 AND number = deals)
        END AS own
    FROM split
    JOIN matches ON matches.id = split.match_id
    JOIN match_seats ON match_seats.match_id = split.match_id AND match_seats.seat = split.seat
    LEFT JOIN ledger ON reference = 'deal ' || split.match_id || ' ' || number AND leg = split.seat
)
INSERT INTO deal_seats
SELECT match_id, number, seat, 1, 0, NOT (own OR house_bot), own, own AND for_chips, own,
    place, stakes,
    CASE WHEN for_chips AND (own OR house_bot) THEN stakes * stake ELSE 0 END
FROM scored;

-- One row for each holder of each seat, with the sums of their rows in deal_seats. No other
-- record of a match names a guest. The own_ columns count only the guest's own deals.
CREATE TABLE holders (
    match_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    first_deal INTEGER NOT NULL,
    guest_id TEXT,
    name TEXT NOT NULL,
    bot TEXT,
    started_at DOUBLE PRECISION NOT NULL, -- the match's
    last_deal INTEGER NOT NULL DEFAULT 0,
    stayed BOOLEAN NOT NULL DEFAULT FALSE, -- as in their last deal
    wins INTEGER NOT NULL DEFAULT 0,
    stakes INTEGER NOT NULL DEFAULT 0,
    chips INTEGER NOT NULL DEFAULT 0,
    own_deals INTEGER NOT NULL DEFAULT 0,
    own_wins INTEGER NOT NULL DEFAULT 0,
    own_stakes INTEGER NOT NULL DEFAULT 0,
    own_match_won INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat, first_deal)
);
INSERT INTO holders
SELECT match_id, seat, 1, guest_id, name, bot, old.started_at, deals,
    EXISTS (
        SELECT 1 FROM deal_seats AS d
        WHERE d.match_id = old.match_id AND d.number = deals AND d.seat = old.seat AND d.own
    ),
    wins, stakes,
    (
        SELECT COALESCE(SUM(d.chips), 0) FROM deal_seats AS d
        WHERE d.match_id = old.match_id AND d.seat = old.seat
    ),
    own_deals, own_wins, own_stakes, own_match_won
FROM match_seats AS old JOIN matches ON matches.id = match_id;
DROP TABLE match_seats;
ALTER TABLE holders RENAME TO match_seats;
CREATE INDEX match_seats_by_guest ON match_seats (guest_id, started_at) WHERE guest_id IS NOT NULL;
