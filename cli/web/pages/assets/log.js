// The list of entries. Only the rows in sight exist, so its length costs nothing.
function EntryList(box, entries, choose) {
  "use strict";
  const { el } = Table;
  const SPARE = 3;
  const inner = box.firstElementChild;
  let [shown, index] = [[], -1];
  const rowHeight = () => 3.25 * parseFloat(getComputedStyle(document.documentElement).fontSize);

  function row(position, height) {
    const seq = shown[position];
    const { text, outcome, voided } = entries[seq];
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
    inner.replaceChildren(...rows);
  }

  box.addEventListener("scroll", paint, { passive: true });
  addEventListener("resize", paint);

  return function show(nowShown, nowIndex) {
    [shown, index] = [nowShown, nowIndex];
    const height = rowHeight();
    inner.style.height = `${shown.length * height}px`;
    const top = index * height - box.scrollTop;
    if (top < 0 || top + height > box.clientHeight) {
      box.scrollTop = (index - Math.floor(box.clientHeight / height / 2)) * height;
    }
    box.setAttribute("aria-activedescendant", index < 0 ? "" : `entry-${shown[index]}`);
    paint();
  };
}
