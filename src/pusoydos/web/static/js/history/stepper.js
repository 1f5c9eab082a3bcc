// Moving through a deal: buttons, a slider and the arrow keys.

import { h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";

const ARROWS = {
  first: "M6 5v14M18 5l-7 7 7 7",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
};

/**
 * @param {number} moves
 * @param {(index: number) => void} go
 */
export function createStepper(moves, go) {
  let index = 0;
  const targets = {
    first: () => 0,
    previous: () => index - 1,
    next: () => index + 1,
    last: () => moves,
  };
  /** @type {Record<string, () => number>} */
  const keys = {
    Home: targets.first,
    ArrowLeft: targets.previous,
    ArrowRight: targets.next,
    End: targets.last,
  };

  /** @param {keyof typeof ARROWS} name */
  function step(name) {
    const label = t(`replay.step.${name}`);
    const style = name === "next" ? "btn primary" : "btn";
    const props = { type: "button", class: style, "aria-label": label, title: label };
    const glyph = { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" };
    const onclick = () => go(targets[name]());
    return h("button", { ...props, onclick }, svg("svg", glyph, svg("path", { d: ARROWS[name] })));
  }

  const steps = [step("first"), step("previous"), step("next"), step("last")];
  const buttons = h("div", { class: "steps" }, steps);
  const oninput = () => go(slider.valueAsNumber);
  const slider = h("input", {
    type: "range",
    max: moves,
    "aria-label": t("replay.slider"),
    oninput,
  });

  /** @param {KeyboardEvent} event */
  function onkey(event) {
    const elsewhere =
      event.target instanceof Element && event.target.closest("dialog, input, .hand");
    if (elsewhere || event.defaultPrevented || event.altKey || event.metaKey) return;
    // Another screen may have taken the replay's place.
    if (!(event.key in keys) || slider.closest("[hidden]")) return;
    event.preventDefault();
    go(keys[event.key]());
  }
  document.addEventListener("keydown", onkey);

  return {
    el: h("div", { class: "stepper" }, slider, buttons),
    buttons,
    destroy: () => document.removeEventListener("keydown", onkey),

    /** @param {number} now */
    update(now) {
      index = now;
      slider.value = String(index);
      slider.setAttribute("aria-valuetext", t("replay.position", { index, moves }));
      slider.style.setProperty("--done", `${(100 * index) / moves}%`);
      // Not `disabled`, which would drop the focus of whoever has just stepped to the end.
      for (const [at, each] of steps.entries()) {
        each.setAttribute("aria-disabled", String(index === (at < 2 ? 0 : moves)));
      }
    },
  };
}
