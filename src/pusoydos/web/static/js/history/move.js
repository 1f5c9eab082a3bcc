// /move: making a link that carries a guest to another browser, and, given one, following it.

import { api } from "../core/api.js";
import { button, fill, h, toast } from "../core/dom.js";
import { errorText, number, t } from "../core/i18n.js";
import { navigate, setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { linkBox } from "../waiting/share.js";
import { loadHistory } from "./summary.js";

/** @import { GuestInfo } from "../protocol.js" */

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
 * Runs a button's job once at a time, and shows a failure beside it.
 * @param {string} label
 * @param {() => Promise<void>} job
 */
function action(label, job) {
  const problem = h("p", { class: "problem", role: "alert" });
  const control = button(label, run, "primary");
  async function run() {
    control.disabled = true;
    problem.textContent = "";
    await job().catch((error) => {
      problem.textContent = errorText(error);
    });
    control.disabled = false;
  }
  return [problem, control];
}

function leaving() {
  const panel = h("section", { class: "panel stack", tabindex: -1 });
  let expiry = 0;
  const offer = () => fill(panel, h("p", null, t("move.how")), action(t("move.make"), make));
  async function make() {
    const { secret, expires_in } = await api("POST", "/api/me/transfers", {});
    fill(
      panel,
      h("p", null, t("move.made", { minutes: Math.round(expires_in / 60) })),
      h("p", { class: "warning" }, t("move.private")),
      await qrCode(secret),
      linkBox(`/move#${secret}`),
    ).focus({ preventScroll: true });
    expiry = setTimeout(offer, expires_in * 1000);
  }
  return { panel: offer(), destroy: () => clearTimeout(expiry) };
}

/**
 * Whoever this browser holds now. Unlike `me`, it makes no guest where there is none.
 * @returns {Promise<GuestInfo | null>}
 */
async function presentGuest() {
  const response = await fetch("/api/me");
  if (response.status === 401) return null;
  if (!response.ok) throw Object.assign(new Error(), { code: "unavailable" });
  return response.json();
}

/**
 * Only a tap spends the link: chat apps open links by themselves, to draw a preview.
 * @param {string} secret
 * @param {GuestInfo | null} present
 */
function arriving(secret, present) {
  async function arrive() {
    const { name } = await api("POST", "/api/transfers", { secret });
    await navigate("/", { replace: true });
    toast(t("move.done", { name }));
  }
  const loss = present && t("move.replaces", { name: present.name, chips: number(present.chips) });
  const panel = h(
    "section",
    { class: "panel stack" },
    h("p", null, t("move.arrive")),
    loss && h("p", { class: "warning" }, loss),
    action(present ? t("move.replace") : t("move.here"), arrive),
    h("a", { class: "btn quiet", href: "/" }, t("common.cancel")),
  );
  return { panel };
}

/** @param {HTMLElement} root */
export async function mount(root) {
  // Chat apps may append to a link, and people paste it with a full stop.
  const secret = /[\w-]+/.exec(location.hash)?.[0];
  const [present] = await Promise.all([secret ? presentGuest() : null, loadHistory()]);
  const title = secret ? t("move.arrive_title") : t("move.title");
  const { panel, ...screen } = secret ? arriving(secret, present) : leaving();
  setTitle(title);
  const header = pageHeader(title, secret ? "/" : "/history");
  fill(root, h("main", { class: "page past moving" }, header, panel));
  return screen;
}
