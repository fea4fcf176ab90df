// A tap is aimed a moment before it lands. What has only just come under the finger takes none.

const SETTLING_MS = 450;
const CONTROLS = "button, summary, a, select";

/** @type {WeakMap<Element, number>} */
const TIMERS = new WeakMap();

/**
 * Lets taps pass this control by for a moment. The keyboard is not held up.
 * @param {Element} control
 */
export function settle(control) {
  control.setAttribute("data-settling", "");
  clearTimeout(TIMERS.get(control));
  TIMERS.set(
    control,
    setTimeout(() => control.removeAttribute("data-settling"), SETTLING_MS),
  );
}

/** @param {Element} control */
function place(control) {
  const { x, y } = control.getBoundingClientRect();
  return `${Math.round(x / 8)} ${Math.round(y / 8)} ${control.textContent}`;
}

/**
 * Redraws for a reason that is not the user's own tap, and settles each control that is new, has
 * moved or says something else.
 * @param {() => void} redraw
 */
export function steadily(redraw) {
  const controls = () => [...document.querySelectorAll(CONTROLS)];
  const before = new Map(controls().map((control) => [control, place(control)]));
  redraw();
  controls()
    .filter((control) => before.get(control) !== place(control))
    .forEach(settle);
}
