// The expected result through a deal, drawn behind the replay's slider, which moves along it.

import { h, svg } from "../core/dom.js";
import { signed, t } from "../core/i18n.js";
import { tenths } from "./words.js";

/** @import { Note } from "./types.js" */

const HEADROOM = 1.2;

/**
 * @param {Note[]} notes
 * @param {number} moves
 * @param {number} result The stakes that the deal ended on.
 */
export function createGraph(notes, moves, result) {
  const points = notes.flatMap(({ index, expected, loss }) => [
    [index, expected],
    [index + 1, expected - loss],
  ]);
  points.unshift([0, points[0]?.[1] ?? result]);
  points.push([moves, result]);
  const reach = HEADROOM * Math.max(1, ...points.map(([, stakes]) => Math.abs(stakes)));
  const line = points.map(([index, stakes]) => `${index},${-stakes}`).join(" ");

  /**
   * The area on one side of zero: a nested drawing clips what lies outside it.
   * @param {"gain" | "loss"} side
   */
  function area(side) {
    const y = side === "gain" ? -reach : 0;
    const box = { y, width: moves, height: reach, viewBox: `0 ${y} ${moves} ${reach}` };
    return svg("svg", box, svg("polygon", { class: side, points: `0,0 ${line} ${moves},0` }));
  }

  const drawing = svg(
    "svg",
    { viewBox: `0 ${-reach} ${moves} ${2 * reach}`, preserveAspectRatio: "none" },
    area("gain"),
    area("loss"),
    svg("line", { x2: moves }),
    svg("polyline", { points: line }),
  );
  const marks = notes
    .filter((note) => note.verdict === "mistake")
    .map(({ index, expected }) => {
      const mark = h("i");
      mark.style.setProperty("left", `${(100 * index) / moves}%`);
      mark.style.setProperty("top", `${50 - (50 * expected) / reach}%`);
      return mark;
    });
  const label = h("p", { class: "graph-label" });
  const course = [...notes.map((note) => note.expected), result].map((s) => tenths(s, true));
  const described = t("review.graph", { course: course.join(", ") });
  const el = h("div", { class: "graph", role: "img", "aria-label": described }, drawing, marks);

  return {
    el,
    label,

    /** @param {number} index */
    update(index) {
      const [, stakes] = points.filter(([at]) => at <= index).at(-1) ?? points[0];
      label.textContent =
        index === moves
          ? t("review.result", { stakes: signed(result) })
          : t("review.expected", { stakes: tenths(stakes, true) });
    },
  };
}
