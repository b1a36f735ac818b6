// Lists the text on a page that is cut off, broken in mid-word, or drawn over other text.
() => {
  const SLACK = 1.5;
  const faults = [];
  const words = [];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  const isOutside = (inner, outer, from, to) =>
    inner[from] < outer[from] - SLACK || inner[to] > outer[to] + SLACK;

  /** Checks a word against the boxes around it. Returns the layer in which it scrolls or sticks. */
  function layerOf(text, rect, parent) {
    let layer = null;
    let scrolls = false;
    for (let box = parent; box !== document.documentElement; box = box.parentElement) {
      const style = getComputedStyle(box);
      const bounds = box.getBoundingClientRect();
      scrolls ||= style.overflowX === "auto" && box.matches(".sheet, .wide-table, .picker, .moves, .cells");
      const holds = box.matches("button, .button, .chip, .panel, .card, a, td, th, main, body");
      const clips = style.overflowX === "hidden";
      if (!scrolls && (holds || clips) && style.display !== "inline") {
        const spills = isOutside(rect, bounds, "left", "right");
        const isFixed = (clips || box.matches("button, .card")) && !layer;
        if (spills || (isFixed && isOutside(rect, bounds, "top", "bottom"))) faults.push(`cut: ${text}`);
      }
      if (["sticky", "fixed"].includes(style.position) || style.overflowY === "auto") layer ??= box;
    }
    return layer;
  }

  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    if (parent.closest(".unseen, svg, .fan, textarea, select, .entering .top")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    for (const { 0: text, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
      if (lines.length > 1) faults.push(`broken: ${text}`);
      if (lines.length !== 1) continue;
      // A line's box is taller than its letters.
      const { left, right, top, bottom, height } = lines[0];
      const rect = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      words.push({ text, ...rect, layer: layerOf(text, rect, parent) });
    }
  }
  words.sort((one, other) => one.top - other.top).forEach((word, at) => {
    for (let next = at + 1; words[next]?.top < word.bottom - SLACK; next++) {
      const other = words[next];
      const shared = Math.min(word.right, other.right) - Math.max(word.left, other.left);
      if (shared > SLACK && word.layer === other.layer) faults.push(`overlap: ${word.text}, ${other.text}`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
}
