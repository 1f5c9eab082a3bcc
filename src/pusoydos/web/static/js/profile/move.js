// /move: making a link that signs another device in. With a secret after it, following one.

import { request } from "../core/api.js";
import { fill, h, toggle } from "../core/dom.js";
import { language, t } from "../core/i18n.js";
import { navigate, setTitle } from "../core/router.js";
import { store } from "../core/settings.js";
import { pageHeader } from "../core/sheet.js";
import { forgetChoices } from "../core/travelling.js";
import { linkBox } from "../waiting/share.js";
import {
  action,
  deviceName,
  isSignedOut,
  keepLooking,
  loadProfile,
  nameplate,
  presentGuest,
  showSignedOut,
} from "./parts.js";
import { mount as signIn } from "./sign-in.js";

/** @import { DeviceInfo, GuestInfo } from "../protocol.js" */

const LOOK_EVERY_MS = 2000;

/**
 * The secret goes in a body, since addresses end up in logs.
 * @param {string} secret
 */
async function qrCode(secret) {
  const body = JSON.stringify({ secret });
  const response = await fetch("/move/qr.svg", { method: "POST", body }).catch(() => null);
  if (!response?.ok) return null;
  const src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
  return h("img", { class: "qr", src, alt: t("move.qr") });
}

/**
 * @param {HTMLElement} root
 * @param {GuestInfo} guest
 */
function offerLink(root, guest) {
  const { id, name } = guest;
  const panel = h("section", { class: "panel stack", tabindex: -1 });
  let keep = true;
  const plate = h("div", null, nameplate(guest));
  let stop = () => {};

  async function lookAtGuest() {
    const now = await request("GET", "/api/me", undefined, id).catch(giveUp);
    if (now) fill(plate, nameplate(now));
  }

  /** @returns {Promise<DeviceInfo[]>} */
  const devices = async () => (await request("GET", "/api/me/devices", undefined, id)).devices;

  /** @param {string} [news] What became of the last link. */
  function offer(news) {
    stop = keepLooking(lookAtGuest, LOOK_EVERY_MS);
    return fill(
      panel,
      news && h("p", { class: "warning" }, news),
      plate,
      h("p", null, t("move.how")),
      toggle(t("move.keep"), keep, (on) => (keep = on)),
      action(t("move.make"), () => make().catch(giveUp)),
    );
  }

  /** @param {unknown} error */
  function giveUp(error) {
    if (!isSignedOut(error)) throw error;
    stop();
    showSignedOut(root, t("profile.signed_out", { name }), t("profile.unchanged"));
  }

  async function make() {
    const before = new Set((await devices()).map((device) => device.id));
    const { secret, expires_in } = await request("POST", "/api/me/transfers", { keep }, id);
    stop();
    store("language", language());
    fill(
      panel,
      h("p", null, t("move.made", { minutes: Math.round(expires_in / 60) })),
      h("p", { class: "warning" }, t("move.private")),
      await qrCode(secret),
      linkBox(`/move#${secret}`),
      h("p", { class: "muted" }, t("move.paste")),
    ).focus({ preventScroll: true });
    if (root.isConnected) stop = keepLooking(() => look(secret, before), LOOK_EVERY_MS);
  }

  /**
   * @param {string} secret
   * @param {Set<string>} before The devices from before the link.
   */
  async function look(secret, before) {
    const failure = await request("POST", "/api/transfers/preview", { secret }).catch((e) => e);
    if (failure.code !== "bad_transfer") return;
    const now = await devices().catch((error) => (keep || !isSignedOut(error)) && giveUp(error));
    const added = now ? now.find((device) => !before.has(device.id)) : undefined;
    stop();
    if (!panel.isConnected) return;
    if (!keep && (added || !now)) {
      forgetChoices();
      showSignedOut(root, t("move.moved", { name }), t("move.moved.text"));
    } else {
      const news = added ? t("move.used", { name, device: deviceName(added) }) : t("move.expired");
      offer(news).focus({ preventScroll: true });
    }
  }

  setTitle(t("move.title"));
  const header = pageHeader(t("move.title"), "/profile");
  fill(root, h("main", { class: "page past profile narrow" }, header, offer()));
  return { destroy: () => stop() };
}

/** @param {HTMLElement} root */
export async function mount(root) {
  if (/\w/.test(location.hash)) return signIn(root);
  const [guest] = await Promise.all([presentGuest(), loadProfile()]);
  if (guest) return offerLink(root, guest);
  navigate("/sign-in", { replace: true });
}
