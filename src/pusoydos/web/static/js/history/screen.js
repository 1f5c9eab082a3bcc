// /history: a guest's figures, past matches and chips.

import { seatName } from "../board/cards.js";
import { api, me } from "../core/api.js";
import { button, fill, h, icon, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { isReachable } from "../core/reach.js";
import { setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { sendFinished, unsentMatches } from "../device/sync.js";
import { redrawer } from "../waiting/redraw.js";
import { chipHistory } from "./chips.js";
import { figures } from "./figures.js";
import { characterIn, kindOf } from "./kind.js";
import { amount, loadHistory, outcome, when } from "./summary.js";
import { unsentPanel } from "./unsent.js";

/** @import { MatchInfo } from "../protocol.js" */

const SHOWN_AT_FIRST = 5;

/** @param {MatchInfo} match */
function matchRow(match) {
  const stakes = match.seat === null ? 0 : match.seats[match.seat].own_stakes;
  const [result, sequel] = outcome(match);
  const others = match.seats.filter((_, seat) => seat !== match.seat);
  const names = others.map((seat, index) => [index > 0 && ", ", h("bdi", null, seatName(seat))]);
  return h(
    "a",
    { href: `/m/${match.id}` },
    h(
      "span",
      { class: "what" },
      h("span", { class: match.outcome === "won" && "victor" }, result),
      sequel && h("small", null, sequel),
      !characterIn(match) && h("small", null, names),
      h("small", null, kindOf(match), " · ", when(match.started_at)),
    ),
    h(
      "span",
      { class: "figure" },
      amount(match.for_chips ? (match.chips ?? 0) : stakes),
      h("small", null, match.for_chips ? t("history.unit.chips") : t("history.unit.stakes")),
    ),
    icon("next"),
  );
}

/** @param {{matches: MatchInfo[], more: boolean}} first */
function matchList({ matches, more }) {
  const heading = h("h2", null, t("history.matches"));
  if (!matches.length) {
    const empty = h("p", { class: "muted" }, t("history.none"));
    const play = h("a", { class: "btn primary", href: "/" }, t("home.play"));
    return h("section", { class: "panel stack" }, heading, empty, play);
  }
  const list = h("div", { class: "links entries" }, matches.slice(0, SHOWN_AT_FIRST).map(matchRow));
  const next = button(t("history.more"), showMore);
  const nothingLeft = () => !more && list.childElementCount === matches.length;
  next.hidden = nothingLeft();

  async function showMore() {
    const shown = list.childElementCount;
    next.disabled = true;
    try {
      if (shown === matches.length) {
        const page = await api("GET", `/api/me/matches?before=${matches[shown - 1].id}`);
        matches.push(...page.matches);
        more = page.more;
      }
      const rows = matches.slice(shown).map(matchRow);
      list.append(...rows);
      rows[0]?.focus({ preventScroll: true });
    } catch (error) {
      toast(errorText(error));
    }
    next.disabled = false;
    next.hidden = nothingLeft();
  }
  return h("section", { class: "panel stack" }, heading, list, next);
}

async function fromServer() {
  const [guest, stats, page, { entries }] = await Promise.all([
    me(),
    api("GET", "/api/me/stats"),
    api("GET", "/api/me/matches"),
    api("GET", "/api/me/chips"),
  ]);
  return h(
    "div",
    { class: "halves" },
    h("div", { class: "stack" }, figures(stats), matchList(page)),
    h("div", { class: "stack" }, chipHistory(guest.chips, entries)),
  );
}

/** @param {HTMLElement} root */
export async function mount(root) {
  let unsent = unsentMatches().length;
  let isStale = false;
  const [columns] = await Promise.all([
    fromServer().catch((error) => {
      // What is on the device can be told without the server.
      if (!unsent) throw error;
      isStale = true;
      return h("p", { class: "panel" }, errorText(error));
    }),
    loadHistory(),
  ]);
  const [local, stored] = [h("div"), h("div", null, columns)];
  const redraw = redrawer(local);

  async function update() {
    isStale ||= unsentMatches().length < unsent;
    unsent = unsentMatches().length;
    const fresh = isStale && isReachable() && (await fromServer().catch(() => null));
    if (fresh) {
      isStale = false;
      fill(stored, fresh);
    }
    redraw(unsentMatches(), () => [unsentPanel(update)]);
    local.hidden = !unsent;
  }

  setTitle(t("history.title"));
  fill(root, h("main", { class: "page past" }, pageHeader(t("history.title")), local, stored));
  const leaving = new AbortController();
  document.addEventListener("matchsent", update, leaving);
  document.addEventListener("reach", update, leaving);
  addEventListener("storage", update, leaving);
  update();
  sendFinished();
  return { destroy: () => leaving.abort() };
}
