// Shows the verdict beside a handout's cards, and draws those from the proof that was checked.
(() => {
  "use strict";
  const byId = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const [check, beside, unproven] = ["check", "beside", "unproven"].map(byId);
  const pack = /** @type {HTMLTemplateElement | null} */ (document.getElementById("pack"));
  /** @param {Element} item */
  const nameOf = (item) => item.querySelector("svg.card")?.getAttribute("aria-label");

  /** @type {(item: Element, text: string) => void} */
  function label(item, text) {
    item.append(Object.assign(document.createElement("span"), { className: "source" }));
    item.lastChild?.appendChild(document.createTextNode(text));
  }

  /**
   * The proof has the whole deal. Which of those cards she still holds is the markup's word.
   * @param {string[]} dealt Their names.
   */
  function drawCards(dealt) {
    const [hand, ...others] = document.querySelectorAll("#hand .cards");
    const left = [...dealt];
    /** @param {Element} item */
    const strike = (item) => {
      const at = left.indexOf(nameOf(item) ?? "");
      return at >= 0 && Boolean(left.splice(at, 1));
    };
    /** @type {(name: string, note: string) => Element} */
    const drawn = (name, note) => {
      const face = [...(pack?.content.children ?? [])].find((item) => nameOf(item) === name);
      const item = /** @type {Element} */ (face?.cloneNode(true) ?? document.createElement("li"));
      label(item, `${name}${note}`);
      return item;
    };
    let strays = 0;
    for (const row of [hand, ...others]) {
      for (const item of [...row.children].filter(nameOf)) {
        if (strike(item)) {
          item.replaceWith(drawn(nameOf(item) ?? "", ""));
        } else if (row === hand) {
          strays++;
          item.remove();
        } else {
          label(item, "the GM's word");
        }
      }
    }
    for (const name of left) {
      const item = drawn(name, strays ? "" : ": played, by the GM's word");
      item.classList.toggle("played", !strays);
      hand.append(item);
    }
    return strays;
  }

  /** @param {{ ok: boolean, opened: { kind: string, value: string }[] }} verdict */
  function showCards({ ok, opened }) {
    if (!ok) return;
    const dealt = opened.filter(({ kind }) => kind === "card").map(({ value }) => value);
    const strays = drawCards(dealt);
    unproven.hidden = !dealt.length;
    unproven.textContent = "The cards named here are drawn from the proof that your browser checked.";
    if (!strays) return;
    unproven.hidden = false;
    unproven.textContent = "This page listed a card that its proof does not hold. It is left out.";
    check.dispatchEvent(new CustomEvent("alarm", { detail: unproven.textContent }));
  }

  // Only the first verdict is on the page's own data.
  const onVerdict = (/** @type {any} */ event) => showCards(event.detail);
  if (unproven) check.addEventListener("verdict", onVerdict, { once: true });

  function showVerdict() {
    const link = Object.assign(document.createElement("a"), { href: "#check" });
    link.append("Details, and where to enter your receipts");
    beside.replaceChildren(check.querySelector(".fd-banner")?.cloneNode(true) ?? "", link);
    beside.hidden = false;
  }
  if (beside) new MutationObserver(showVerdict).observe(check, { attributeFilter: ["data-state"] });
})();
