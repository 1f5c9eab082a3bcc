// Rebuilding a table's state from a `change`, as pusoydos/protocol/changes.py describes and does.

/** @import { Move, SeatInfo, State, TableInfo } from "../protocol.js" */

/**
 * @typedef {Omit<Partial<State>, "type"> & {
 *   type: "change",
 *   move?: Move,
 *   table_changes?: Partial<TableInfo>,
 *   seat_changes?: Record<number, Partial<SeatInfo>>,
 *   gone?: (keyof State)[],
 * }} Change
 */

/** @type {(keyof State)[]} */
const PASSING = ["must_play", "sizes", "refusals", "plays", "position", "freed", "unseated"];

/**
 * @param {State} state
 * @param {Move} move
 */
function afterMove({ tricks, to_beat, hand, counts }, move) {
  const [seat, played] = move;
  const [trick] = to_beat.length ? tricks.slice(-1) : [[]];
  const after = { tricks: [...(to_beat.length ? tricks.slice(0, -1) : tricks), [...trick, move]] };
  if (!played) return after;
  const cards = played.split(" ");
  return {
    ...after,
    to_beat: cards,
    hand: hand.filter((card) => !cards.includes(card)),
    counts: counts.map((count, each) => (each === seat ? count - cards.length : count)),
  };
}

/**
 * @param {State} state It is left as it is.
 * @param {Change} change
 * @returns {State}
 */
export function applyChange(state, { move, table_changes, seat_changes, gone = [], ...fields }) {
  const kept = { ...state };
  for (const name of [...PASSING, ...gone]) delete kept[name];
  return {
    ...kept,
    legal: [],
    must_include: null,
    ...(move && afterMove(state, move)),
    table: { ...state.table, ...table_changes },
    seats: state.seats.map((seat, index) => seat && { ...seat, ...seat_changes?.[index] }),
    ...fields,
    type: "state",
  };
}
