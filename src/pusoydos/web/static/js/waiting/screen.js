// A private table before its match: the invitation, the seats, the terms and the rules.

import { seatName, suitOrder } from "../board/cards.js";
import { announce, button, fill, h, icon, iconButton } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setTitle } from "../core/router.js";
import { store } from "../core/settings.js";
import { pageHeader } from "../core/sheet.js";
import { loadHouseRules, plainRules } from "../house-rules/differences.js";
import { openEditor } from "../house-rules/editor.js";
import { isHost } from "../table/session.js";
import { invitation } from "./invitation.js";
import { bystanders, loadPeople, queueStep } from "./queue.js";
import { redrawer } from "./redraw.js";
import { openRules } from "./rules-sheet.js";
import { peopleShown, seatList } from "./seats.js";
import { chipsNote, standInNote, termList, termPickers } from "./terms.js";
import { explain } from "./topic.js";

/** @import { State } from "../protocol.js" */
/** @import { Session } from "../table/session.js" */
/** @import { Explanation } from "./topic.js" */

const RETRY_MS = 3000;

/** @param {State} state */
function hostName({ seats, table }) {
  return table.host === null ? "" : seatName(seats[table.host]);
}

/**
 * The one thing to do next. It stands alone, so that a double tap cannot land on anything else.
 * @param {State} state
 * @param {Session} session
 */
function nextStep(state, session) {
  const free = state.seats.filter((seat) => !seat).length;
  if (state.seat === null) {
    if (free && !state.freed) return button(t("quick.sit"), session.sit, "primary");
    return queueStep(state, session);
  }
  if (!isHost(state)) return h("p", null, t("waiting.waiting_for", { name: hostName(state) }));
  const start = free ? t("waiting.start_with_bots", { count: free }) : t("waiting.start");
  return button(start, () => session.send({ type: "start" }), "primary");
}

/**
 * @param {State} state
 * @param {Explanation} explanation
 * @param {() => void} edit
 */
function rulesInWords(state, explanation, edit) {
  const { name, options: rules } = explanation;
  return [
    h("div", { class: "waiting-heading" }, h("h2", null, name), suitOrder(rules.suits)),
    isHost(state) && button(t("waiting.change_rules"), edit),
    plainRules(explanation),
    button(t("waiting.examples"), () => openRules(state.table), "quiet"),
  ];
}

/**
 * @param {State} before
 * @param {State} after
 */
function announceChanges(before, after) {
  const [was, now] = [before, after].map(({ seats }) => seats.filter(Boolean).length);
  if (was !== now) announce(t("waiting.seated", { taken: now, players: after.seats.length }));
}

/**
 * @param {Session} session
 * @param {() => unknown} openMenu
 */
export async function createWaiting(session, openMenu) {
  await Promise.all([loadHouseRules(), loadPeople()]);
  const header = pageHeader("", session.home(), iconButton("menu", t("menu.title"), openMenu));
  const seats = h("section", { class: "panel stack" });
  const terms = h("section", { class: "panel stack" });
  const rules = h("section", { class: "panel stack" });
  const bar = h("div", { class: "waiting-actions" });
  const invite = h("div", { class: "waiting-invite" });
  const [drawInvite, drawSeats, drawTerms, drawRules, drawBar] = [
    invite,
    seats,
    terms,
    rules,
    bar,
  ].map(redrawer);
  const columns = [
    h("div", { class: "stack" }, invite, seats),
    h("div", { class: "stack" }, terms, rules),
  ];
  const el = h(
    "main",
    { class: "page waiting" },
    header,
    h("div", { class: "halves" }, columns),
    bar,
  );

  /** @type {State | null} */
  let latest = null;
  /** @type {ReturnType<typeof openEditor> | null} */
  let editor = null;
  let configured = false;
  let retry = 0;

  /** @param {Record<string, unknown>} settings */
  function configure(settings) {
    configured = true;
    session.send({ type: "configure", ...settings });
  }

  /** @param {Explanation} explanation */
  function edit(explanation) {
    editor = openEditor(explanation, (options) => configure({ options }));
    showRules();
  }

  async function showRules() {
    clearTimeout(retry);
    const state = latest;
    if (!state) return;
    const explanation = await explain(state.table.rules).catch(() => null);
    if (state !== latest) return;
    if (!explanation) {
      retry = setTimeout(showRules, RETRY_MS);
      return;
    }
    const { table } = state;
    const host = isHost(state);
    const seated = state.seats.filter(Boolean).length;
    drawTerms([table, host, state.seats.map((seat) => seat?.name)], () => [
      h("h2", null, t("waiting.terms")),
      standInNote(state),
      host
        ? termPickers(table, seated, explanation.choices, configure)
        : termList(table, explanation.choices),
      chipsNote(state),
    ]);
    drawRules([table.rules, host], () => rulesInWords(state, explanation, () => edit(explanation)));
    if (host) editor?.update(explanation, seated);
    else editor?.sheet.close();
  }

  /** @param {State} state */
  function update(state) {
    const { table, seat } = state;
    if (latest) announceChanges(latest, state);
    latest = state;
    // Only choices made for one's own table are remembered, not a stand-in's, an heir's or a group's.
    configured &&= isHost(state) && !table.stand_in && !table.group;
    if (configured && table.changed_by === null) {
      const { rules: options, stake, turn_seconds, bots } = table;
      store("house-rules", { options, stake, turn_seconds, bots });
    }
    const name = hostName(state);
    const title = name && !isHost(state) ? t("waiting.title_of", { name }) : t("waiting.title");
    fill(/** @type {Element} */ (header.querySelector("h1")), title);
    setTitle(title);
    const taken = state.seats.filter(Boolean).length;
    invite.hidden = seat === null;
    const ways = () =>
      table.group
        ? h("p", { class: "chips-note" }, icon("friends"), t("waiting.group"))
        : invitation(table.code);
    drawInvite(invite.hidden, () => [!invite.hidden && ways()]);
    drawSeats(peopleShown(state), () => [
      h(
        "div",
        { class: "waiting-heading" },
        h("h2", null, t("waiting.seated", { taken, players: state.seats.length })),
        seat !== null && button(t("results.leave"), () => session.leave(), "quiet"),
      ),
      seatList(state, session),
      bystanders(state, session),
    ]);
    const { position, freed } = state;
    const queue = seat === null && [table, position, freed];
    drawBar([seat, table.host, name, state.seats.length - taken, queue], () => [
      nextStep(state, session),
    ]);
    showRules();
  }

  function destroy() {
    latest = null;
    clearTimeout(retry);
    editor?.sheet.close();
  }

  return { el, update, destroy };
}
