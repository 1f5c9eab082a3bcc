// The size of all text: the device's own, which the Large text setting raises.

const LARGER = 1.3;
const LARGEST_PX = 32;
// Past this, the layouts in large-text.css take over.
const USUAL_PX = 18;

const root = document.documentElement;
const rootSize = () => Number.parseFloat(getComputedStyle(root).fontSize);
const layouts = Object.assign(document.createElement("link"), {
  rel: "stylesheet",
  href: new URL("../../css/large-text.css", import.meta.url).href,
});

function markLarge() {
  const large = root.classList.toggle("large-text", rootSize() > USUAL_PX);
  if (large && !layouts.isConnected) document.head.append(layouts);
}

/** @param {boolean} larger */
export function sizeText(larger) {
  root.style.fontSize = "";
  const size = Math.min(rootSize() * (larger ? LARGER : 1), LARGEST_PX);
  if (size !== rootSize()) root.style.fontSize = `${size}px`;
  markLarge();
}

// The device's size can change while the page is open, and no event tells of it.
const ruler = document.body.appendChild(document.createElement("div"));
ruler.style.cssText = "position: absolute; top: 0; width: 1rem";
new ResizeObserver(() => requestAnimationFrame(markLarge)).observe(ruler);
