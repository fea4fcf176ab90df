// The list of entries. Only the rows in sight exist, so its length costs nothing.
function EntryList(box, data, choose) {
  "use strict";
  const { el, fill } = Table;
  const SPARE = 3;
  const inner = box.firstElementChild;
  let [shown, index] = [[], -1];
  const rowHeight = () => 3.25 * parseFloat(getComputedStyle(document.documentElement).fontSize);

  function row(position, height) {
    const seq = shown[position];
    const { text, outcome, voided } = data.entries[seq];
    const kind = `entry ${outcome ?? ""} ${voided ? "void" : ""}`;
    const node = el("div", kind, el("span", "seq", `#${seq}`), el("span", "what", text));
    node.id = `entry-${seq}`;
    node.style.cssText = `top: ${position * height}px; height: ${height}px`;
    node.setAttribute("role", "option");
    node.setAttribute("aria-selected", position === index);
    node.setAttribute("aria-posinset", position + 1);
    node.setAttribute("aria-setsize", shown.length);
    node.addEventListener("click", () => choose(seq));
    return node;
  }

  function paint() {
    const height = rowHeight();
    const first = Math.max(Math.floor(box.scrollTop / height) - SPARE, 0);
    const stop = Math.min(first + Math.ceil(box.clientHeight / height) + 2 * SPARE, shown.length);
    const rows = [];
    for (let position = first; position < stop; position++) rows.push(row(position, height));
    for (const old of inner.children) old.setAttribute("aria-setsize", shown.length);
    fill(inner, rows);
  }

  box.addEventListener("scroll", paint, { passive: true });
  addEventListener("resize", paint);

  function inSight(height) {
    const top = index * height - box.scrollTop;
    return top > -1 && top + height < box.clientHeight + 1;
  }

  /** A change that is `unasked` does not bring back a reader who has scrolled away. */
  return function show(nowShown, nowIndex, unasked) {
    const height = rowHeight();
    const stays = unasked && (nowIndex === index || !inSight(height));
    [shown, index] = [nowShown, nowIndex];
    inner.style.height = `${shown.length * height}px`;
    if (!stays && !inSight(height)) {
      box.scrollTop = (index - Math.floor(box.clientHeight / height / 2)) * height;
    }
    box.setAttribute("aria-activedescendant", index < 0 ? "" : `entry-${shown[index]}`);
    paint();
  };
}
