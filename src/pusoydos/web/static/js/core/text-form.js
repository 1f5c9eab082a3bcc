// A form of one text field, which shows why it was refused and keeps what was typed.

import { announce, fill, h } from "./dom.js";
import { errorText } from "./i18n.js";

/**
 * @param {string} label
 * @param {Record<string, unknown>} attributes
 * @param {string} action
 * @param {(text: string) => Promise<void>} submit
 */
export function textForm(label, attributes, action, submit) {
  const input = h("input", {
    id: "typed",
    type: "text",
    required: true,
    "aria-describedby": "problem",
    ...attributes,
  });
  const problem = h("p", { id: "problem", class: "problem" });
  let sending = false;

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    await submit(input.value).catch((error) => {
      fill(problem, errorText(error));
      announce(errorText(error));
    });
    sending = false;
  }

  const row = h("div", { class: "row" }, input, h("button", { class: "btn" }, action));
  return h("form", { class: "field", onsubmit }, h("label", { for: "typed" }, label), row, problem);
}
