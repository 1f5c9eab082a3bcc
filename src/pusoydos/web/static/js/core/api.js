// The HTTP API. A visitor becomes a guest on the first call that needs one.

import { heardServer, isReachable, probe } from "./reach.js";

/** @import { GuestInfo } from "../protocol.js" */

const TIMEOUT_MS = 15000;
const DOUBT_MS = 3000;

/** A refusal, or the code `offline` when the server could not be reached. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, message?: string, table?: string, word?: string, name?: string}} body
   */
  constructor(status, body) {
    super(body.message);
    this.status = status;
    this.code = body.code ?? "unavailable";
    this.table = body.table;
    this.word = body.word;
    /** The name of whom or what it is about. */
    this.about = body.name;
  }
}

/**
 * As `api`, but it never makes a guest.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string} [guest] The id of whom it is meant for: another tab may have changed the cookie.
 */
export async function request(method, path, body, guest) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  const giveUpIfDead = async () => (await probe()) || abort.abort();
  const doubt = setTimeout(giveUpIfDead, isReachable() ? DOUBT_MS : 0);
  try {
    const response = await fetch(path, {
      method,
      headers: {
        ...(body !== undefined && { "Content-Type": "application/json" }),
        ...(guest && { "Pusoydos-Guest": guest }),
      },
      body: JSON.stringify(body),
      signal: abort.signal,
    });
    const isHeard = heardServer(response);
    if (response.ok) return await response.json();
    if (response.status >= 502 && !isHeard) throw new Error("A proxy cannot reach the server");
    // A proxy's error page is not JSON.
    throw new ApiError(response.status, await response.json().catch(() => ({})));
  } catch (error) {
    if (error instanceof ApiError) throw error;
    probe();
    throw new ApiError(0, { code: "offline" });
  } finally {
    clearTimeout(timer);
    clearTimeout(doubt);
  }
}

/** @param {unknown} error */
function isUnknownGuest(error) {
  return error instanceof ApiError && error.status === 401;
}

/** @type {Promise<GuestInfo> | null} */
let asking = null;
/** @typedef {[guest: GuestInfo, askedAt: number]} Answer */
/** @type {Answer | undefined} */
let known;
/** @type {((...answer: Answer) => void) | undefined} */
let listener;

/** @param {(...answer: Answer) => void} hear Told whenever the guest is fetched, or has been. */
export function onGuest(hear) {
  listener = hear;
  if (known) hear(...known);
}

/**
 * This browser's guest, as they are now. Calls made together share one request, so that they
 * cannot make two guests.
 * @returns {Promise<GuestInfo>}
 */
export function me() {
  const askedAt = performance.now();
  asking ??= request("GET", "/api/me")
    .catch((error) => {
      if (!isUnknownGuest(error)) throw error;
      return request("POST", "/api/guests", {});
    })
    .then((guest) => {
      known = [guest, askedAt];
      listener?.(...known);
      return guest;
    })
    .finally(() => {
      asking = null;
    });
  return asking;
}

/** Empty until the guest has been fetched. */
export function guestId() {
  return known?.[0].id ?? "";
}

/** Resolves once this browser holds a guest's cookie, which a socket cannot ask for itself. */
export async function signIn() {
  if (!known) await me();
}

/**
 * The reply's JSON. Throws an `ApiError`.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 */
export async function api(method, path, body) {
  if (!known) await asking;
  // What changes a guest, or gives up something of theirs, is not for a new one to do.
  if (method !== "GET" && (method !== "POST" || path.startsWith("/api/me/"))) {
    return request(method, path, body, guestId());
  }
  try {
    return await request(method, path, body);
  } catch (error) {
    if (!isUnknownGuest(error)) throw error;
    await me();
    return request(method, path, body).catch((again) => {
      // The browser was given a guest a moment ago, so it must have dropped the cookie.
      throw isUnknownGuest(again) ? new ApiError(401, { code: "no_cookies" }) : again;
    });
  }
}

// The home page runs this module ahead of the rest, so a newcomer is a guest by their first tap.
let early = location.pathname === "/" ? me() : null;
// A failure is reported by whoever takes the answer.
early?.catch(() => {});

/** As `me`, but the first call on the home page takes the answer that was fetched early. */
export function arrivingGuest() {
  const guest = early ?? me();
  early = null;
  return guest;
}
