// The form in which a player gives what she kept from the table.

/** @type {(label: string, name: string, hint: string) => HTMLElement} */
function field(label, name, hint) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = el("input", { name, type: "text", placeholder: hint, ...plain });
  return el(`label.field.${name}`, null, el("span", null, label), input);
}

/** @type {(label: string, onClick: () => void) => HTMLElement} */
function button(label, onClick) {
  const node = el("button.quiet", { type: "button" }, label);
  node.addEventListener("click", onClick);
  return node;
}

class KeptForm {
  complaint = el("p.complaint", { role: "alert" });
  fields = el("div.fields");
  ask = el("p");
  opening = field("Opening receipt", "opening", "such as 31-9f2c…");
  forLog = [
    this.opening,
    field("Your character", "name", "as named that night"),
    field("The cut word", "word", "given after that receipt"),
    field("Closing receipt", "closing", "if you kept it"),
    field("Your key's fingerprint", "key", "if you play with a key"),
  ];
  forProof = [field("Receipt", "closing", "such as 31-9f2c…")];

  /** @param {{ onSubmit: () => void, onForget: () => void }} listeners */
  constructor({ onSubmit, onForget }) {
    this.forget = button("Forget what I entered", onForget);
    /** @type {HTMLFormElement} */
    this.element = el(
      "form.section.kept",
      { hidden: "" },
      el("h3", null, "Is it the game that you played?"),
      this.ask,
      this.fields,
      this.complaint,
      el("div.buttons", null, el("button", { type: "submit" }, "Check"), this.forget),
    );
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit();
    });
  }

  /** A proof holds too little to answer for a word or a key. */
  offer(/** @type {boolean} */ forLog) {
    const fields = forLog ? this.forLog : this.forProof;
    if (this.fields.firstChild !== fields[0]) this.fields.replaceChildren(...fields);
    this.ask.textContent = forLog
      ? "To check your own draws, give the opening receipt, which you kept before the cut word " +
        "was said, with your character and that word. Or give your key's fingerprint."
      : "A GM could write a whole new log that holds together just as well. An opening or " +
        "closing receipt that you kept at the table rules that out.";
  }

  /** Makes room for the receipt and word of a later shuffle, or goes back to the opening one. */
  askFurther(/** @type {boolean} */ further) {
    this.opening.children[0].textContent = further ? "Further receipt" : "Opening receipt";
    if (!further) return;
    for (const input of this.fields.querySelectorAll("[name=opening], [name=word]")) input.value = "";
  }

  get typed() {
    const all = [...new FormData(this.element)];
    return Object.fromEntries(all.map(([name, value]) => [name, String(value).trim()]));
  }

  /**
   * What is typed, added to what she gave before; or else what is missing.
   * @type {(before: Kept) => Kept | string}
   */
  addedTo({ receipts = [], cuts = [], key: earlierKey }) {
    const { opening, name = "", word = "", closing, key } = this.typed;
    if (word && !(name && opening)) return "A word needs your character, and the receipt before it.";
    if (name && !word && !key && !cuts.length) return "Give the cut word too, or a fingerprint.";
    if (!opening && !closing && !key) return "Give a receipt, or a fingerprint.";
    // The same word again corrects its receipt.
    const others = cuts.filter(
      (cut) => foldWord(cut.word, 2) !== foldWord(word, 2) || foldName(cut.name) !== foldName(name),
    );
    return {
      receipts: [...new Set([...receipts, word ? "" : opening, closing])].filter(Boolean),
      cuts: word ? [...others, { name, word, receipt: opening }] : cuts,
      key: key || earlierKey,
    };
  }
}
