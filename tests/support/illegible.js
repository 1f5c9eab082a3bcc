// Runs in a page, and lists the words that cannot be read there.
() => {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const faults = [];
  const shown = (el) =>
    el.checkVisibility({ visibilityProperty: true }) &&
    !el.closest(".sr-only, .toast, option, [inert]") &&
    !(el.closest(".trick") && document.querySelector(".picture:not([hidden])"));
  const beyond = (box, frame) => ({
    x: Math.max(frame.left - box.left, box.right - frame.right) > 1,
    y: Math.max(frame.top - box.top, box.bottom - frame.bottom) > 1,
  });

  /** What is left of a box inside all that clips or scrolls it. */
  function visiblePart(box, el, text) {
    for (let outer = el; outer !== document.body; outer = outer.parentElement) {
      const { overflowX, overflowY, textOverflow, display } = getComputedStyle(outer);
      if (display === "inline" || display === "contents") continue;
      const frame = outer.getBoundingClientRect();
      const { x, y } = beyond(box, frame);
      if (outer.matches(".btn") && (x || y)) faults.push(`"${text}" spills out of its button`);
      if (overflowX === "visible" && overflowY === "visible") continue;
      const lostAcross = x && overflowX !== "auto" && textOverflow !== "ellipsis";
      if (lostAcross || (y && overflowY === "hidden")) {
        faults.push(`"${text}" is cut off by .${outer.className}`);
      }
      box = {
        left: Math.max(box.left, frame.left),
        right: Math.min(box.right, frame.right),
        top: Math.max(box.top, frame.top),
        bottom: Math.min(box.bottom, frame.bottom),
      };
    }
    if (box.right > box.left && box.right > document.documentElement.clientWidth + 1) {
      faults.push(`"${text}" is off the screen`);
    }
    return box;
  }

  const parts = [...scope.querySelectorAll(".card:not(.back)")]
    .filter(shown)
    .map((el) => ({ text: "a card", box: visiblePart(el.getBoundingClientRect(), el, "a card") }));
  const cards = parts.length;
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: el, textContent } = texts.currentNode;
    const text = textContent.trim();
    if (!text || !shown(el) || el.closest(".card")) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const ink = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      parts.push({ text, node: texts.currentNode, box: visiblePart(ink, el, text) });
    }
  }
  parts.forEach(({ text, node, box }, index) => {
    for (const other of index < cards ? [] : parts.slice(0, index)) {
      if (other.node === node) continue; // A line that ends in an ellipsis has two boxes.
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
      if (Math.min(across, down) > 1) faults.push(`"${text}" lies over "${other.text}"`);
    }
  });
  return [...new Set(faults)];
};
