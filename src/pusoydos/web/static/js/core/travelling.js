// The choices that travel with a guest: whatever is stored under these keys is copied to the server,
// and refreshed from it whenever the guest is fetched.

import { onGuest, request } from "./api.js";
import { toast } from "./dom.js";
import { boot, language, setLanguage, t } from "./i18n.js";
import { store, stored } from "./settings.js";

/** @import { GuestInfo } from "../protocol.js" */

const KEYS = ["language", "house-rules", "rule-sets", "quick", "practice"];

/** @type {Record<string, number>} When the server last took each key. */
const sentAt = {};
let adopting = false;
let sending = Promise.resolve();
let switching = Promise.resolve();

/** @returns {{guest: string, unsent: string[]}} Whose choices these are, and which have changed. */
function note() {
  return { guest: "", unsent: [], ...stored("travelling", {}) };
}

/**
 * What cannot be sent stays here, and is tried again at the next visit.
 * @param {string} key
 * @param {(error: {code: string}) => void} [onfail]
 */
function send(key, onfail = () => {}) {
  async function sendNow() {
    const { guest, unsent } = note();
    const value = stored(key, null);
    if (!guest || !unsent.includes(key)) return;
    await request("PATCH", "/api/me/preferences", { [key]: value }, guest);
    sentAt[key] = performance.now();
    if (JSON.stringify(stored(key, null)) !== JSON.stringify(value)) return;
    store("travelling", { ...note(), unsent: note().unsent.filter((other) => other !== key) });
  }
  sending = sending.then(sendNow).catch(onfail);
}

/**
 * @param {string} guest
 * @param {string[]} unsent
 * @param {(key: string) => unknown} [read] The guest's value for each of the other keys.
 */
function adopt(guest, unsent, read = () => null) {
  adopting = true;
  for (const key of KEYS) if (!unsent.includes(key)) store(key, read(key));
  adopting = false;
  store("travelling", { guest, unsent });
}

/** Takes a guest's choices off this browser, as they leave it. */
export function forgetChoices() {
  adopt("", []);
}

/** Resolves once the page is in the guest's language, unless its address asks for another. */
export function followLanguage() {
  async function follow() {
    const wanted = stored("language", "");
    const asked = new URLSearchParams(location.search).has("lang");
    if (!asked && wanted !== language() && wanted in boot.languages) await setLanguage(wanted);
  }
  switching = switching.then(follow).catch(() => {});
  return switching;
}

/**
 * @param {GuestInfo} guest
 * @param {number} askedAt
 */
function meet(guest, askedAt) {
  const { preferences = {} } = guest;
  const before = note();
  const isNew = "token" in guest;
  // For a table on this device, whose page may open with no guest fetched.
  store("device-player", { name: guest.name, face: guest.face });
  if (isNew && before.guest) toast(t("guest.signed_out"));
  // What was chosen here for nobody, or for a guest who is lost, is not thrown away.
  const inherits = isNew || !before.guest;
  if (inherits && /\blang=/.test(document.cookie))
    store("language", stored("language", language()));
  const unsent = KEYS.filter((key) =>
    inherits
      ? stored(key, null) !== null && !(key in preferences)
      : before.guest === guest.id && before.unsent.includes(key),
  );
  adopt(guest.id, unsent, (key) =>
    sentAt[key] > askedAt ? stored(key, null) : (preferences[key] ?? null),
  );
  for (const key of unsent) send(key);
  followLanguage();
}

export function startTravelling() {
  document.addEventListener("stored", (event) => {
    const key = /** @type {CustomEvent<string>} */ (event).detail;
    if (adopting || !KEYS.includes(key)) return;
    store("travelling", { ...note(), unsent: [...new Set([...note().unsent, key])] });
    send(key, ({ code }) => code === "too_large" && toast(t("guest.too_much")));
  });
  document.addEventListener("relabel", () => store("language", language()));
  onGuest(meet);
}
