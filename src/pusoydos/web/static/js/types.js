// The shapes that docs/protocol.md describes. Only the type checker reads this file.

/**
 * @typedef {object} Rules
 * @property {number} players
 * @property {string} suits Low to high.
 * @property {string} straights
 * @property {string} flushes
 * @property {boolean} pass_locks
 * @property {boolean} winner_leads
 * @property {boolean} play_on
 * @property {string} scoring
 * @property {number} wins_needed
 */

/**
 * @typedef {object} Table
 * @property {string} code
 * @property {"quick" | "private" | "practice"} kind
 * @property {string | null} preset
 * @property {Rules} rules
 * @property {number} stake
 * @property {boolean} for_chips
 * @property {number} turn_seconds
 * @property {string} bots
 * @property {number | null} host
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} connected
 * @property {boolean} covered
 * @property {number} missed
 * @property {boolean} ready
 * @property {boolean} left
 * @property {boolean} [on_house]
 */

/** @typedef {[cards: string, name: string, top: string]} Play */
/** @typedef {[seat: number] | [seat: number, cards: string, name: string, top: string]} Move */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} step
 * @property {"waiting" | "playing" | "deal_over" | "match_over"} phase
 * @property {number | null} seat
 * @property {string[]} hand
 * @property {string[][]} legal
 * @property {string | null} must_include
 * @property {Play[] | null} [plays]
 * @property {number[]} counts
 * @property {number | null} turn
 * @property {string[]} to_beat
 * @property {Move[][]} tricks
 * @property {number | null} leader
 * @property {number[]} passed
 * @property {number[]} out
 * @property {number | null} seconds_left
 * @property {number[] | null} scores
 * @property {number[] | null} places
 * @property {string[][] | null} hands
 * @property {number[]} wins
 * @property {number[]} totals
 * @property {string | null} match
 * @property {number} deal
 * @property {Table} table
 * @property {(Seat | null)[]} seats
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} code
 * @property {Table["kind"]} kind
 * @property {number} started_at
 * @property {string | null} preset
 * @property {Rules} rules
 * @property {number} stake
 * @property {boolean} for_chips
 * @property {number} deals
 * @property {number | null} winner
 * @property {number | null} seat
 * @property {{name: string, bot: string | null, wins: number, stakes: number, own_stakes: number}[]} seats
 */

/**
 * What the board draws. A `State` is one; a replay or a puzzle makes its own.
 * @typedef {object} Position
 * @property {number | null} seat Who sits at the bottom; null for an onlooker.
 * @property {(Pick<Seat, "name" | "bot"> & Partial<Seat> | null)[]} seats
 * @property {number[]} counts
 * @property {number | null} turn
 * @property {Move[][]} tricks
 * @property {string[]} to_beat Empty once the last trick has ended.
 * @property {number[]} [wins]
 * @property {number} [winsNeeded]
 */

/** @typedef {{id: string, name: string, chips: number}} Guest */

/**
 * What a screen's `mount` may return. Without `relabel`, a change of language mounts it afresh.
 * @typedef {{destroy?: () => void, relabel?: () => void}} Screen
 */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */

export {};
