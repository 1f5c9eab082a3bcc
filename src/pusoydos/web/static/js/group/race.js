// A chart of the season's race: the leaders' stakes, and the viewer's, deal by deal.

import { fill, h, svg } from "../core/dom.js";
import { signed, t } from "../core/i18n.js";

/** @import { Race } from "../protocol.js" */
/** @import { Feed } from "./feed.js" */

const LEADERS = 5;
const [WIDTH, HEIGHT, INSET] = [300, 130, 5];
// A busy night finishes a deal every few seconds, and the chart need not keep up with each.
const FRESH_MS = 10000;

/**
 * @param {Feed} feed
 * @param {Race} race
 */
function chart(feed, { deals, lines }) {
  const shown = lines.filter(({ id }, index) => index < LEADERS || id === feed.me);
  const all = shown.flatMap(({ totals }) => totals);
  const [low, high, last] = [Math.min(0, ...all), Math.max(1, ...all), deals.at(-1) ?? 1];
  /** @param {number} deal */
  const x = (deal) => INSET + (deal / last) * (WIDTH - 2 * INSET);
  /** @param {number} total */
  const y = (total) => INSET + ((high - total) / (high - low)) * (HEIGHT - 2 * INSET);
  const paths = shown.map(({ id, totals }, index) => {
    const points = totals.map((total, at) => `${x(deals[at])},${y(total)}`).join(" ");
    return svg("polyline", { points, "data-line": index, class: id === feed.me ? "own" : "" });
  });
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("season.race_about") },
    svg("line", { x1: 0, x2: WIDTH, y1: y(0), y2: y(0) }),
    ...paths.reverse(),
  );
  const keys = shown.map(({ id, totals }, index) =>
    h("li", { "data-line": index }, h("bdi", null, feed.nameOf(id)), signed(totals.at(-1) ?? 0)),
  );
  return [h("h3", null, t("season.race")), drawing, h("ul", null, keys)];
}

/** @param {Feed} feed */
export function createRace(feed) {
  const el = h("div", { class: "race", hidden: true });
  let drawn = "";
  let askedAt = 0;

  return {
    el,

    /** @param {unknown} facts What the race follows from. It is fetched again when they change. */
    async update(facts) {
      const wanted = JSON.stringify(facts);
      const tooShort = (feed.group?.season.deals ?? 0) < 2;
      if (tooShort) el.hidden = true;
      if (tooShort || wanted === drawn || Date.now() - askedAt < FRESH_MS) return;
      askedAt = Date.now();
      /** @type {Race | null} */
      const race = await feed.ask("GET", "/race").catch(() => null);
      if (!race) return;
      drawn = wanted;
      fill(el, chart(feed, race)).hidden = !race.lines.length;
    },
  };
}
