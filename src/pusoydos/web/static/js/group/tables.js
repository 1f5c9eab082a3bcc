// Who is here now, and the group's open tables, each one tap from a seat or its queue.

import { ApiError, api } from "../core/api.js";
import { button, h, icon, toast } from "../core/dom.js";
import { errorText, signed, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { openSheet } from "../core/sheet.js";
import { startTable } from "../home/start.js";
import { redrawer } from "../waiting/redraw.js";
import { linkBox } from "../waiting/share.js";

/** @import { GroupInfo, GroupSeat, GroupTable } from "../protocol.js" */
/** @import { Feed } from "./feed.js" */

/** @param {Feed} feed */
export function openInvitation(feed) {
  const body = h("div", { class: "stack" });
  const draw = redrawer(body);
  feed.keepTrue(openSheet(t("group.invite"), body), ({ code, name }) =>
    draw([code, name], () => [
      h("p", { class: "muted" }, t("group.invite_how")),
      h("img", { class: "qr group-qr", src: `/g/${code}/qr.svg`, alt: t("group.qr") }),
      linkBox(`/g/${code}`, t("group.share_text", { group: name })),
    ]),
  );
}

/**
 * Members' names as a row of labels.
 * @param {Feed} feed
 * @param {string[]} ids
 */
export function nameList(feed, ids) {
  const items = ids.map((id) =>
    h("li", { class: id === feed.me && "own" }, h("bdi", null, feed.nameOf(id))),
  );
  return h("ul", { class: "names" }, items);
}

/**
 * @param {GroupSeat | null} seat
 * @param {boolean} started
 */
function seatLine(seat, started) {
  if (!seat) return h("li", { class: "muted" }, t("quick.empty"));
  const note = !seat.bot && (seat.left ? t("seat.left") : !seat.connected && t("seat.offline"));
  return h(
    "li",
    { class: (seat.bot || note) && "muted" },
    h("bdi", null, seat.bot ? t("seat.bot") : seat.name || t("seat.nameless")),
    note && h("span", { class: "tag" }, note),
    started && h("b", null, signed(seat.stakes)),
  );
}

/**
 * @param {GroupTable} table
 * @param {string} title
 * @param {string} progress
 * @param {(HTMLElement | false)[]} buttons
 */
export function tableCard({ seats, phase }, title, progress, buttons) {
  const lines = seats.map((seat) => seatLine(seat, phase !== "waiting"));
  return h(
    "div",
    { class: "table-card banig" },
    h("h3", null, title, h("small", null, progress)),
    h("ul", null, lines),
    buttons.some(Boolean) && h("div", { class: "row even" }, buttons),
  );
}

/** @param {string} code */
async function takeSeat(code) {
  try {
    await api("POST", `/api/tables/${code}/queue`, {});
  } catch (error) {
    toast(errorText(error));
    if (!(error instanceof ApiError) || error.status !== 409) return;
  }
  navigate(`/t/${code}`);
}

/**
 * @param {Feed} feed
 * @param {GroupTable} table
 */
function openTable(feed, table) {
  const { code, phase, seats, waiting, deal } = table;
  const mine = seats.some((seat) => seat?.id === feed.me && !seat.left);
  const free = phase === "waiting" && !seats.every(Boolean);
  /** @param {string} label @param {string} style */
  const link = (label, style) => h("a", { class: `btn ${style}`, href: `/t/${code}` }, label);
  const sit = button(free ? t("quick.sit") : t("group.queue"), () => takeSeat(code), "primary");
  const buttons =
    mine || waiting.includes(feed.me)
      ? [link(mine ? t("home.resume") : t("home.queued"), "primary")]
      : [sit, !free && link(t("group.watch"), "")];
  const progress = [
    { waiting: t("group.not_started"), match_over: t("group.match_over") }[phase.toString()] ??
      t("table.deal", { deal }),
    waiting.length > 0 && t("group.waiting", { count: waiting.length }),
  ];
  const title = t("menu.table", { code });
  return tableCard(table, title, progress.filter(Boolean).join(" · "), buttons);
}

/** @param {Feed} feed */
export function createTables(feed) {
  const [here, list] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const [drawHere, drawList] = [here, list].map(redrawer);
  const open = button(t("group.open_table"), () => startTable({}, open, `${feed.path}/tables`));
  const invite = button([icon("friends"), t("group.invite")], () => openInvitation(feed));
  const buttons = h("div", { class: "row even" }, open, invite);
  const el = h("section", { class: "panel stack", hidden: true }, here, list, buttons);

  return {
    el,

    /** @param {GroupInfo} group */
    update({ members }) {
      const { activity, night } = feed;
      const alone = members.length === 1;
      // A table that everyone has walked away from is of use only to those with a seat at it.
      const tables = activity.tables.filter(({ seats }) =>
        seats.some((seat) => seat && !seat.bot && (seat.connected || seat.id === feed.me)),
      );
      el.hidden = false;
      list.hidden = !tables.length;
      invite.classList.toggle("primary", alone);
      open.classList.toggle("primary", !alone && !tables.length && night?.phase !== "playing");
      drawHere([activity.here.map(feed.nameOf), members.length], () => [
        h("h2", null, t("group.here", { here: activity.here.length, members: members.length })),
        nameList(feed, activity.here),
        alone && h("p", { class: "muted" }, t("group.alone")),
      ]);
      drawList(tables, () => tables.map((table) => openTable(feed, table)));
    },
  };
}
