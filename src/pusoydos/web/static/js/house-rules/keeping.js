// Naming the rules on show, keeping them, and their link.

import { me } from "../core/api.js";
import { button, fill, h, toast } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { linkBox } from "../waiting/share.js";
import { forget, keep, keptAs, keptSets, LONGEST_NAME, sameRules, tidyName } from "./kept.js";

/** @import { RuleSet } from "./kept.js" */

/**
 * @param {RuleSet} first The rules on show.
 * @param {object} [options]
 * @param {string} [options.name] Offered unless the rules are kept already.
 * @param {() => void} [options.onchange] Told when the kept sets change.
 */
export function createKeeping(first, { name: offered = "", onchange } = {}) {
  let rules = first;
  const kept = () => keptSets().find((set) => sameRules(set, rules));
  const input = h("input", {
    id: "rules-name",
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    placeholder: t("house.name_example"),
    value: kept()?.name ?? offered,
    "aria-describedby": "rules-kept",
    oninput: draw,
  });
  const submit = h("button", { class: "btn" });
  const status = h("p", { id: "rules-kept", class: "muted" });
  const drop = button("", () => kept() && change(dropKept), "quiet danger");
  const link = h("div");
  const label = h("label", { for: input.id }, t("house.name"));
  const row = h("div", { class: "row" }, input, submit);
  const form = h("form", { class: "field", onsubmit }, label, row, status);
  const el = h("div", { class: "stack keeping" }, form, drop, link);
  let linked = "";

  /**
   * Another device may have changed the list, so it is fetched before it is written.
   * @param {() => void} write
   */
  async function change(write) {
    await me().catch(() => {});
    write();
    draw();
    onchange?.();
  }

  function dropKept() {
    forget(kept()?.name ?? "");
    submit.focus();
    toast(t("house.forgotten"));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const set = { name: tidyName(input.value), ...rules };
    change(() => toast(keep(set) ? t("house.kept", { name: set.name }) : t("house.no_room")));
  }

  function draw() {
    const name = tidyName(input.value);
    const [own, namesake] = [kept(), keptAs(name)];
    const replaces = namesake && !sameRules(namesake, rules);
    fill(submit, replaces ? t("house.replace") : t("common.save"));
    if (replaces) fill(status, t("house.replaces", { name: namesake.name }));
    else fill(status, own ? t("house.kept", { name: own.name }) : t("house.keep_about"));
    fill(drop, t("house.forget")).hidden = !own;
    const query = new URLSearchParams({ ...(name && { name }), preset: rules.preset });
    for (const [option, value] of Object.entries(rules.options)) query.set(option, String(value));
    if (linked === String(query)) return;
    linked = String(query);
    fill(link, linkBox(`/house-rules?${query}`, t("house.share_text")));
  }

  draw();
  return {
    el,

    /** @param {RuleSet} next */
    update(next) {
      if (sameRules(next, rules)) return;
      rules = next;
      // A name stays through a change of rules, so that a kept set can be corrected.
      input.value = kept()?.name ?? input.value;
      draw();
    },
  };
}
