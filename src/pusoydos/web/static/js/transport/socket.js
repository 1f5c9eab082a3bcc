// A table's or a group's socket, which reconnects for as long as there is something to go back to.

import { ApiError, api, request, signIn } from "../core/api.js";
import { applyChange } from "./changes.js";

/** @import { ClientMessage, State } from "../protocol.js" */

const QUIET_MS = 8000;
const ANSWER_MS = 4000;
const OPEN_MS = 10000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** @type {Record<number, string>} The close codes that are final, as error codes. */
const ENDINGS = { 4401: "unauthorized", 4403: "not_member", 4410: "table_closed" };
const FINAL_REFUSALS =
  /^(no_such_(table|group)|table_closed|unknown_rule|no_cookies|banned|not_member|removed)$/;

/**
 * @template Message
 * @param {string} path The table's or group's own, under /api.
 * @param {object} listeners
 * @param {(message: Message) => void} listeners.onmessage
 * @param {() => void} listeners.ondrop The socket is lost, and another is on its way.
 * @param {(error: string) => void} listeners.onend There is nothing to go back to.
 */
export function connect(path, { onmessage, ondrop, onend }) {
  const closed = new AbortController();
  /** @type {WebSocket | null} */
  let socket = null;
  let heard = false;
  let failures = 0;
  let awaitingAnswer = false;
  let timer = 0;

  /**
   * There is one timer: the next ping, the deadline for an answer, or the next attempt.
   * @param {number} ms
   * @param {() => void} act
   */
  function after(ms, act) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  function discard() {
    clearTimeout(timer);
    heard = awaitingAnswer = false;
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function open() {
    if (closed.signal.aborted) return;
    discard();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}/socket`, "pusoydos.2");
    /** @type {State} */
    let state;
    after(OPEN_MS, retry);
    socket.onmessage = ({ data }) => {
      heard = true;
      failures = 0;
      awaitingAnswer = false;
      after(QUIET_MS, ping);
      let message = JSON.parse(data);
      if (message.type === "change") message = applyChange(state, message);
      if (message.type === "state") state = message;
      onmessage(message);
    };
    socket.onclose = async (event) => {
      if (!(event.code in ENDINGS)) return retry();
      discard();
      // A ban closes a socket just as signing out does.
      if (event.code === 4401) await request("GET", "/api/me").catch(endIfFinal);
      end(ENDINGS[event.code]);
    };
  }

  function retry() {
    if (closed.signal.aborted) return;
    const refused = !heard;
    discard();
    ondrop();
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++);
    // The jitter spreads out the players of a server that has just restarted.
    after(wait * (0.5 + Math.random() / 2), open);
    // A browser hides why a socket was refused, so ask over HTTP.
    if (refused) api("GET", path).catch(endIfFinal);
  }

  /** @param {unknown} error */
  function endIfFinal(error) {
    if (error instanceof ApiError && FINAL_REFUSALS.test(error.code)) end(error.code);
  }

  /** @param {string} error */
  function end(error) {
    if (closed.signal.aborted) return;
    close();
    onend(error);
  }

  function close() {
    closed.abort();
    discard();
  }

  /**
   * Whether it could be sent. A dead network closes nothing, so silence after it is probed.
   * @param {ClientMessage} message
   */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    if (!awaitingAnswer) after(ANSWER_MS / 2, ping);
    return true;
  }

  function ping() {
    if (awaitingAnswer) return;
    if (!send({ type: "ping" })) return replace();
    awaitingAnswer = true;
    after(ANSWER_MS, retry);
  }

  /** A socket seldom survives a change of network, and takes long to find that out. */
  function replace() {
    ondrop();
    open();
  }

  const { signal } = closed;
  addEventListener("online", replace, { signal });
  addEventListener("offline", ping, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || ping(), { signal });
  signIn().then(open, retry);

  return { send, close };
}
