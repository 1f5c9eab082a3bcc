// What this browser knows of a group, from one socket that every screen shares.

import { guestId, request } from "../core/api.js";
import { toast } from "../core/dom.js";
import { errorText, loadMessages } from "../core/i18n.js";
import { loadStyles } from "../core/router.js";
import { connect } from "../transport/socket.js";
import { escort, isExpected } from "./escort.js";

/** @import { Activity, GroupInfo, GroupMessage, NightInfo } from "../protocol.js" */
/** @typedef {ReturnType<typeof openFeed>["feed"]} Feed */

const TICK_MS = 1000;
// Long enough for the next screen to load and take the socket over.
const LINGER_MS = 5000;

/** @type {Map<string, ReturnType<typeof openFeed>>} */
const open = new Map();

/** The words and styles of everything in this folder. */
export function loadGroup() {
  const styles = loadStyles("waiting").then(() => loadStyles("group"));
  return Promise.all([loadMessages("waiting"), loadMessages("group"), styles]);
}

/** @param {string} id */
function openFeed(id) {
  const path = `/api/groups/${id}`;
  /** @type {Set<() => void>} */
  const listeners = new Set();
  let wantedAt = Date.now();
  let skew = 0;

  const feed = {
    id,
    path,
    me: "",
    /** @type {GroupInfo | null} */
    group: null,
    /** @type {Activity} */
    activity: { here: [], tables: [] },
    /** @type {NightInfo | null | undefined} Undefined until the server has said. */
    night: undefined,
    /** Whether this page has seen the night being played. */
    sawPlay: false,
    dropped: false,
    /** Why there is nothing more to follow, as an error's code. */
    ended: "",

    leads: () => feed.group?.members.some(({ id, leader }) => leader && id === feed.me) ?? false,

    /** @param {string} member */
    nameOf: (member) => feed.group?.members.find(({ id }) => id === member)?.name ?? "",

    /** @param {number} at By the server's clock. */
    secondsUntil: (at) => at - skew - Date.now() / 1000,

    /**
     * One of the group's routes. Throws an `ApiError`.
     * @param {string} method
     * @param {string} route
     * @param {unknown} [body]
     */
    ask: (method, route, body) => request(method, path + route, body, feed.me),

    /**
     * As `ask`, but it tells the player of a refusal, and then gives nothing.
     * @param {string} method
     * @param {string} route
     * @param {unknown} [body]
     */
    act: (method, route, body) =>
      feed.ask(method, route, body).catch((error) => toast(errorText(error))),

    /**
     * Draws a sheet now, and again at each change until it closes.
     * @param {HTMLDialogElement} sheet
     * @param {(group: GroupInfo) => void} draw
     */
    keepTrue(sheet, draw) {
      const redraw = () => feed.group && draw(feed.group);
      listeners.add(redraw);
      sheet.addEventListener("close", () => listeners.delete(redraw));
      redraw();
    },
  };

  function tell() {
    for (const listener of [...listeners]) listener();
    escort(feed);
  }

  function close() {
    clearInterval(ticker);
    connection.close();
    open.delete(id);
  }

  const connection = connect(path, {
    /** @param {GroupMessage} message */
    onmessage(message) {
      if (message.type === "group") feed.group = message.group;
      else if (message.type === "activity") feed.activity = message.activity;
      else if (message.type === "night") {
        feed.night = message.night;
        feed.sawPlay ||= message.night?.phase === "playing";
        skew = message.now - Date.now() / 1000;
      }
      feed.me ||= guestId();
      feed.dropped = false;
      tell();
    },
    ondrop() {
      feed.dropped = true;
      tell();
    },
    onend(error) {
      feed.ended = error === "table_closed" ? "no_such_group" : error;
      feed.night = null;
      close();
      tell();
    },
  });

  const ticker = setInterval(() => {
    if (listeners.size || isExpected(feed)) wantedAt = Date.now();
    if (Date.now() - wantedAt > LINGER_MS) close();
    else tell();
  }, TICK_MS);

  return { feed, listeners };
}

/**
 * Follows a group until `signal` aborts. A player who is expected at tonight's tables stays
 * connected beyond that, to be taken to their table from whatever screen they are on.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {() => void} onchange Also called each second, for clocks.
 */
export function followGroup(id, signal, onchange) {
  const opened = open.get(id) ?? openFeed(id);
  const { feed, listeners } = opened;
  open.set(id, opened);
  if (!signal.aborted) listeners.add(onchange);
  signal.addEventListener("abort", () => listeners.delete(onchange));
  return feed;
}
