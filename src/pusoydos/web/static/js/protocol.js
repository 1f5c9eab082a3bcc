// Written by scripts/browser_types.py from pusoydos/protocol: change those, not this.
// docs/protocol.md gives the meanings. Only the type checker reads this file.

/** @typedef {State | ErrorMessage | Reacted | Pong} ServerMessage */

/** @typedef {MakeMove | Start | Ready | Back | TakeBack | Configure | FreeSeat | Pause | Resume | Cover | HandOver | Admit | React | Ping} ClientMessage */

/** @typedef {GroupChanged | ActivityChanged | NightChanged} GroupMessage */

/** @typedef {[cards: string, name: string, top: string]} Play */

/** @typedef {[seat: number] | [seat: number, ...play: Play]} Move */

/**
 * @typedef {object} Rules
 * @property {number} players
 * @property {string} suits
 * @property {string} straights
 * @property {string} flushes
 * @property {boolean} pass_locks
 * @property {boolean} winner_leads
 * @property {boolean} play_on
 * @property {string} scoring
 * @property {number} wins_needed
 * @property {number} [hand_size]
 * @property {string} [spare_card]
 * @property {boolean} [twos_finish]
 * @property {boolean} [twos_left]
 * @property {number} [match_deals]
 * @property {number} [match_loss]
 * @property {boolean} [triples]
 * @property {boolean} [exchange]
 * @property {string} [bombs]
 * @property {boolean} [fours]
 * @property {boolean} [last_card]
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {string[][]} legal
 * @property {string | null} must_include
 * @property {string} [must_play]
 * @property {number[]} [sizes]
 * @property {Record<string, string[]>} [refusals]
 * @property {number} step
 * @property {"waiting" | "playing" | "deal_over" | "match_over"} phase
 * @property {number | null} seat
 * @property {string[]} hand
 * @property {Play[]} [plays]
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
 * @property {TableInfo} table
 * @property {(SeatInfo | null)[]} seats
 * @property {ExchangeInfo} [exchange]
 * @property {(DebtInfo | null)[]} [debts]
 * @property {number} [winner]
 * @property {boolean} [tiebreak]
 * @property {boolean} [paused]
 * @property {string[]} [waiting]
 * @property {string[]} [offline]
 * @property {number} [onlookers]
 * @property {Visitor[]} [visitors]
 * @property {number} [position]
 * @property {boolean} [freed]
 * @property {"freed" | "handed_over" | "lost"} [unseated]
 */

/**
 * @typedef {object} ErrorMessage
 * @property {"error"} type
 * @property {string} code
 * @property {string} message
 * @property {string} [table]
 * @property {string} [name]
 * @property {string} [word]
 */

/**
 * @typedef {object} Reacted
 * @property {"reaction"} type
 * @property {number | null} seat
 * @property {string} reaction
 * @property {string} [name]
 */

/**
 * @typedef {object} Pong
 * @property {"pong"} type
 */

/**
 * @typedef {object} MakeMove
 * @property {"move"} type
 * @property {number} step
 * @property {string[]} [cards]
 */

/**
 * @typedef {object} Start
 * @property {"start"} type
 */

/**
 * @typedef {object} Ready
 * @property {"ready"} type
 */

/**
 * @typedef {object} Back
 * @property {"back"} type
 */

/**
 * @typedef {object} TakeBack
 * @property {"take_back"} type
 * @property {number} step
 */

/**
 * @typedef {object} Configure
 * @property {"configure"} type
 * @property {string | null} [preset]
 * @property {Record<string, unknown> | null} [options]
 * @property {number | null} [stake]
 * @property {number | null} [turn_seconds]
 * @property {string | null} [bots]
 * @property {boolean | null} [loser_leaves]
 */

/**
 * @typedef {object} FreeSeat
 * @property {"free_seat"} type
 * @property {number} seat
 */

/**
 * @typedef {object} Pause
 * @property {"pause"} type
 */

/**
 * @typedef {object} Resume
 * @property {"resume"} type
 */

/**
 * @typedef {object} Cover
 * @property {"cover"} type
 * @property {number} seat
 */

/**
 * @typedef {object} HandOver
 * @property {"hand_over"} type
 * @property {number} seat
 * @property {string} to
 */

/**
 * @typedef {object} Admit
 * @property {"admit"} type
 * @property {string} name
 */

/**
 * @typedef {object} React
 * @property {"react"} type
 * @property {"galing" | "isa_pa" | "naku" | "salamat" | "sayang" | "tara" | "group_1" | "group_2" | "group_3" | "group_4" | "group_5" | "group_6" | "group_7" | "group_8"} reaction
 */

/**
 * @typedef {object} Ping
 * @property {"ping"} type
 */

/**
 * @typedef {object} GroupChanged
 * @property {"group"} type
 * @property {GroupInfo} group
 */

/**
 * @typedef {object} ActivityChanged
 * @property {"activity"} type
 * @property {Activity} activity
 */

/**
 * @typedef {object} NightChanged
 * @property {"night"} type
 * @property {NightInfo | null} night
 * @property {number} now
 */

/**
 * @typedef {object} Membership
 * @property {string} id
 * @property {string} code
 * @property {string} name
 * @property {number} members
 * @property {"gathering" | "playing" | "over" | null} night
 * @property {number | null} at
 */

/**
 * @typedef {object} Race
 * @property {number[]} deals
 * @property {RaceLine[]} lines
 */

/**
 * @typedef {object} Rivalry
 * @property {string} id
 * @property {string} name
 * @property {number} deals
 * @property {number} ahead
 * @property {number} behind
 * @property {number} margin
 */

/**
 * @typedef {object} Choice
 * @property {string[][]} legal
 * @property {string | null} must_include
 * @property {string} [must_play]
 * @property {number[]} [sizes]
 * @property {Record<string, string[]>} [refusals]
 */

/**
 * @typedef {object} DeviceList
 * @property {DeviceInfo[]} devices
 * @property {number | null} phrase_made_at
 */

/**
 * @typedef {object} GuestInfo
 * @property {string} id
 * @property {string} name
 * @property {number} chips
 * @property {number | null} [rating]
 * @property {Record<string, unknown>} [preferences]
 * @property {string} [face]
 */

/**
 * @typedef {object} MatchInfo
 * @property {string} id
 * @property {string} code
 * @property {"quick" | "private" | "practice" | "group" | "night" | "daily"} kind
 * @property {number} started_at
 * @property {string | null} preset
 * @property {Rules} rules
 * @property {number} stake
 * @property {boolean} for_chips
 * @property {number} deals
 * @property {number | null} winner
 * @property {number | null} seat
 * @property {Standing[]} seats
 * @property {"left" | "lost" | "won" | null} [outcome]
 * @property {number} [chips]
 */

/**
 * @typedef {object} Preview
 * @property {string} id
 * @property {string} name
 * @property {number} chips
 * @property {boolean} keep
 */

/**
 * @typedef {object} Offer
 * @property {string | null} code
 * @property {number} playing
 */

/**
 * @typedef {object} QueuePlace
 * @property {number | null} position
 * @property {number | null} seat
 */

/**
 * @typedef {object} Daily
 * @property {string} date
 * @property {boolean} today
 * @property {number} streak
 * @property {number} of
 * @property {DailyDeal[]} deals
 * @property {boolean} begun
 * @property {string | null} table
 * @property {string | null} [match]
 * @property {boolean} [par_coming]
 * @property {number | null} [percentile]
 * @property {number | null} [players]
 * @property {string | null} [par_match]
 * @property {DailyGroup[]} [groups]
 */

/**
 * @typedef {object} Today
 * @property {string} date
 * @property {number} streak
 * @property {number} deals
 * @property {number} of
 * @property {boolean} puzzle_solved
 */

/**
 * @typedef {object} RatingHistory
 * @property {number} rating
 * @property {number} deals
 * @property {RatedDeal[]} latest
 * @property {Record<string, number>} bots
 */

/**
 * @typedef {object} Progress
 * @property {number} streak
 * @property {number} puzzles
 * @property {string[]} ladder
 * @property {number} reviewed
 * @property {Habit[]} habits
 * @property {DealOfMatch[]} unreviewed
 */

/**
 * @typedef {object} TableInfo
 * @property {string} code
 * @property {"quick" | "private" | "practice" | "group" | "night" | "daily"} kind
 * @property {string | null} preset
 * @property {Rules} rules
 * @property {number} stake
 * @property {boolean} for_chips
 * @property {number} turn_seconds
 * @property {string} bots
 * @property {number | null} host
 * @property {boolean} [stand_in]
 * @property {number} [owner]
 * @property {number | null} [changed_by]
 * @property {boolean} [loser_leaves]
 * @property {boolean} [next_for_chips]
 * @property {string} [group]
 * @property {string} [date]
 */

/**
 * @typedef {object} SeatInfo
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} connected
 * @property {boolean} covered
 * @property {number} missed
 * @property {boolean} ready
 * @property {boolean} left
 * @property {boolean} on_house
 * @property {boolean} [absent]
 * @property {boolean | null} [staked]
 * @property {number} [paid]
 * @property {number} [chips]
 * @property {string | null} [replaced_by]
 * @property {boolean} [just_seated]
 * @property {string} [face]
 */

/**
 * @typedef {object} ExchangeInfo
 * @property {number} loser
 * @property {number} winner
 * @property {string} given
 * @property {string | null} returned
 */

/**
 * @typedef {object} DebtInfo
 * @property {number} base
 * @property {number} big_hand
 * @property {number} twos_finish
 * @property {number} twos_left
 * @property {number} stakes
 */

/**
 * @typedef {object} Visitor
 * @property {string} name
 * @property {boolean} freed
 */

/**
 * @typedef {object} GroupInfo
 * @property {string} id
 * @property {string} code
 * @property {string} name
 * @property {string | null} preset
 * @property {Rules} rules
 * @property {number} stake
 * @property {number} turn_seconds
 * @property {string} bots
 * @property {boolean} loser_leaves
 * @property {string[]} reactions
 * @property {SeasonInfo} season
 * @property {Member[]} members
 * @property {PastSeasonInfo[]} past_seasons
 */

/**
 * @typedef {object} Activity
 * @property {string[]} here
 * @property {GroupTable[]} tables
 */

/**
 * @typedef {object} NightInfo
 * @property {number} number
 * @property {"gathering" | "playing" | "over"} phase
 * @property {number | null} at
 * @property {number} matches
 * @property {number} deals
 * @property {number} match
 * @property {number | null} next_at
 * @property {string[]} players
 * @property {string | null} table
 * @property {NightTableInfo[]} tables
 * @property {Placing[]} standings
 */

/**
 * @typedef {object} RaceLine
 * @property {string} id
 * @property {number[]} totals
 */

/**
 * @typedef {object} DeviceInfo
 * @property {string} id
 * @property {string} browser
 * @property {string} system
 * @property {number | null} signed_in_at
 * @property {number | null} seen_at
 * @property {boolean} current
 */

/**
 * @typedef {object} Standing
 * @property {string} name
 * @property {string | null} bot
 * @property {number} wins
 * @property {number} stakes
 * @property {number} own_stakes
 * @property {Holder[]} [holders]
 * @property {string} [face]
 */

/**
 * @typedef {object} DailyDeal
 * @property {number} stakes
 * @property {number | null} par
 * @property {number} others
 * @property {number | null} average
 */

/**
 * @typedef {object} DailyGroup
 * @property {string} id
 * @property {string} name
 * @property {DailyMember[]} members
 */

/**
 * @typedef {object} RatedDeal
 * @property {string} match
 * @property {number} deal
 * @property {number} at
 * @property {number} rating
 * @property {number} change
 */

/**
 * @typedef {object} Habit
 * @property {string} kind
 * @property {number} count
 * @property {OwnMistake[]} latest
 */

/**
 * @typedef {object} DealOfMatch
 * @property {string} match
 * @property {number} deal
 */

/**
 * @typedef {object} SeasonInfo
 * @property {number} number
 * @property {number} started_at
 * @property {number} deals
 */

/**
 * @typedef {object} Member
 * @property {string} id
 * @property {string} name
 * @property {number | null} place
 * @property {number} deals
 * @property {number} wins
 * @property {number} stakes
 * @property {number[]} form
 * @property {boolean} leader
 * @property {boolean} bot
 */

/**
 * @typedef {object} PastSeasonInfo
 * @property {number} number
 * @property {number} started_at
 * @property {number} deals
 * @property {number} ended_at
 * @property {Named[]} champions
 * @property {number} stakes
 */

/**
 * @typedef {object} GroupTable
 * @property {string} code
 * @property {"waiting" | "playing" | "deal_over" | "match_over"} phase
 * @property {number} deal
 * @property {(GroupSeat | null)[]} seats
 * @property {string[]} waiting
 * @property {number} onlookers
 */

/**
 * @typedef {object} NightTableInfo
 * @property {string} code
 * @property {"waiting" | "playing" | "deal_over" | "match_over"} phase
 * @property {number} deal
 * @property {(GroupSeat | null)[]} seats
 * @property {string[]} waiting
 * @property {number} onlookers
 * @property {boolean} open
 */

/**
 * @typedef {object} Placing
 * @property {string} id
 * @property {string} name
 * @property {number | null} place
 * @property {number} deals
 * @property {number} wins
 * @property {number} stakes
 */

/**
 * @typedef {object} Holder
 * @property {string} name
 * @property {string | null} bot
 * @property {number} first_deal
 * @property {number} last_deal
 * @property {number} chips
 * @property {boolean} you
 */

/**
 * @typedef {object} DailyMember
 * @property {string} name
 * @property {number} stakes
 * @property {string} match
 * @property {boolean} you
 */

/**
 * @typedef {object} OwnMistake
 * @property {string} match
 * @property {number} deal
 * @property {number} index
 * @property {number} at
 * @property {Move} played
 * @property {number} loss
 */

/**
 * @typedef {object} Named
 * @property {string | null} id
 * @property {string} name
 */

/**
 * @typedef {object} GroupSeat
 * @property {string | null} id
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} connected
 * @property {boolean} left
 * @property {number} stakes
 */

export {};
