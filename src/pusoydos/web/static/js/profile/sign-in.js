// /sign-in and /move#SECRET: becoming the guest that a link or a recovery phrase stands for.

import { ApiError, me, request } from "../core/api.js";
import { fill, h, toast } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate, setTitle } from "../core/router.js";
import { pageHeader } from "../core/sheet.js";
import { followLanguage } from "../core/travelling.js";
import { redrawer } from "../waiting/redraw.js";
import { canComeBack } from "./devices.js";
import { action, keepLooking, loadProfile, nameplate, presentGuest } from "./parts.js";

/** @import { Preview } from "../protocol.js" */
/** @typedef {{path: string, body: {secret: string} | {phrase: string}}} Claim */
/** @typedef {Awaited<ReturnType<typeof lookAt>>} Swap */

const LOOK_EVERY_MS = 3000;
const SPENT = ["bad_transfer", "bad_phrase"];

/** @param {string} secret */
const byLink = (secret) => ({ path: "/api/transfers", body: { secret } });

/**
 * A link may come amid a message, or wrapped in a chat app's own link.
 * @param {string} text
 * @returns {Claim}
 */
function readClaim(text) {
  const link = /(?:#|%23)([\w-]{32})|^([\w-]{32})$/.exec(text.trim());
  if (link) return byLink(link[1] ?? link[2]);
  if (text.includes("://")) throw new ApiError(0, { code: "not_a_link" });
  return { path: "/api/recoveries", body: { phrase: text } };
}

/** @param {unknown} error */
function whyNot(error) {
  const word = error instanceof ApiError && error.word;
  return word ? t("sign_in.misspelled", { word }) : errorText(error);
}

/**
 * @param {HTMLElement} panel
 * @param {string} [failure]
 */
function askToPaste(panel, failure) {
  const typed = h("textarea", {
    id: "claim",
    required: true,
    rows: 4,
    maxlength: 1000,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
    "aria-describedby": "problem",
  });
  const problem = h("p", { id: "problem", class: "problem", role: "alert" }, failure);
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    fill(problem);
    try {
      await askToConfirm(panel, readClaim(typed.value));
    } catch (error) {
      fill(problem, whyNot(error));
    }
  }
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("div", { class: "field" }, h("label", { for: "claim" }, t("sign_in.label")), typed, problem),
    h("button", { class: "btn primary" }, t("sign_in.next")),
  );
  fill(panel, h("p", null, t("sign_in.how")), form);
}

/**
 * Whom a claim would sign in, whom that would replace, and whether they could come back.
 * @param {Claim} claim
 */
async function lookAt(claim) {
  /** @type {Promise<Preview>} */
  const previewed = request("POST", `${claim.path}/preview`, claim.body);
  const [coming, present] = await Promise.all([previewed, presentGuest()]);
  const isKept = present !== null && canComeBack(await request("GET", "/api/me/devices"));
  return { coming, present, isKept };
}

/**
 * @param {Swap} swap
 * @param {() => Promise<unknown>} arrive
 */
function question({ coming, present, isKept }, arrive) {
  const { name } = coming;
  if (present?.id === coming.id) {
    const home = h("a", { class: "btn primary", href: "/" }, t("common.home"));
    return [nameplate(coming), h("p", null, t("sign_in.already", { name })), home];
  }
  return [
    nameplate(coming, t("sign_in.coming")),
    present && nameplate(present, t("sign_in.going")),
    present &&
      (isKept
        ? h("p", null, t("sign_in.kept", { name: present.name }))
        : h("p", { class: "warning" }, t("sign_in.lost", { name: present.name }))),
    !coming.keep && h("p", null, t("sign_in.moves", { name })),
    h("p", { class: "muted" }, t("sign_in.yours")),
    action(present ? t("sign_in.replace") : t("sign_in.here"), arrive),
    h("a", { class: "btn quiet", href: "/" }, t("common.cancel")),
  ];
}

/**
 * Only a tap spends a link: chat apps open links by themselves, to draw a preview.
 * @param {HTMLElement} panel
 * @param {Claim} claim
 */
async function askToConfirm(panel, claim) {
  let swap = await lookAt(claim);
  let changed = false;
  let arriving = false;
  const el = h("div", { class: "stack" });
  const redraw = redrawer(el);

  function draw() {
    redraw(swap, () => [
      changed && h("p", { class: "problem", role: "alert" }, t("sign_in.changed")),
      question(swap, arrive),
    ]);
  }

  /** @param {Swap} now */
  function follow(now) {
    changed ||= now.present?.id !== swap.present?.id;
    swap = now;
    draw();
  }

  async function arrive() {
    const { coming, present } = swap;
    arriving = true;
    try {
      await request("POST", claim.path, { ...claim.body, instead_of: present?.id ?? null });
    } catch (error) {
      arriving = false;
      if (!(error instanceof ApiError && error.code === "other_guest")) throw error;
      return follow(await lookAt(claim));
    }
    if (!(await presentGuest())) throw new ApiError(401, { code: "no_cookies" });
    await navigate("/", { replace: true });
    await me();
    await followLanguage();
    toast(t("sign_in.done", { name: coming.name }));
  }

  const stop = keepLooking(async () => {
    if (!el.isConnected) return stop();
    // This page's own arrival spends the link too.
    await lookAt(claim).then(
      (now) => arriving || follow(now),
      (error) => !arriving && SPENT.includes(error.code) && askToPaste(panel, whyNot(error)),
    );
  }, LOOK_EVERY_MS);
  draw();
  fill(panel, el).focus({ preventScroll: true });
}

/** @param {HTMLElement} root */
export async function mount(root) {
  // Chat apps may append to a link, and people paste it with a full stop.
  const secret = /[\w-]+/.exec(location.hash)?.[0];
  const panel = h("section", { class: "panel stack", tabindex: -1 });
  await loadProfile();
  if (!secret) askToPaste(panel);
  else await askToConfirm(panel, byLink(secret)).catch((error) => askToPaste(panel, whyNot(error)));
  setTitle(t("sign_in.heading"));
  const header = pageHeader(t("sign_in.heading"));
  fill(root, h("main", { class: "page past profile narrow" }, header, panel));
}
