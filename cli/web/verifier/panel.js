// The panel: takes a file and what the player kept, and shows the verdict.
// @ts-nocheck

const DRAWS_AT_ONCE = 50;

function field(label, name, hint) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const input = el("input", { name, type: "text", placeholder: hint, ...plain });
  return el(`label.field.${name}`, null, el("span", null, label), input);
}

function button(label, onClick) {
  const node = el("button.quiet", { type: "button" }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** A character's draws as this verifier worked them out, to hold against memory or a report. */
function drawsSection(verdict, log) {
  const draws = [...log.chance.draws.values()];
  const drawers = new Set(draws.map(({ who }) => who));
  const confirmed = new Set(verdict.cuts.flatMap((cut) => cut.confirmed));
  const options = [...log.characters].filter(([who]) => drawers.has(who));
  const choice = el(
    "select",
    null,
    el("option", { value: "" }, "Choose…"),
    options.map(([who, { name }]) => el("option", { value: who }, name)),
  );
  const list = el("ul.draws");
  let left = [];
  const showMore = () => {
    list.append(...left.splice(0, DRAWS_AT_ONCE).map((draw) => drawnRow(draw, log, confirmed)));
    more.hidden = !left.length;
  };
  const more = button("Show earlier draws", showMore);
  const choose = () => {
    left = draws.filter(({ who }) => String(who) === choice.value).reverse();
    list.replaceChildren();
    showMore();
  };
  choice.addEventListener("change", choose);
  choice.value = options.find(([, { name }]) => name === verdict.cuts.at(-1)?.name)?.[0] ?? "";
  choose();
  const label = el("label.field", null, el("span", null, "Character"), choice);
  return options.length > 0 && section("Look up your draws", label, list, more);
}

class Panel {
  found = null;
  turn = 0; // A file chosen later wins over one that is still being checked.
  status = el("div", { role: "status" });
  findings = el("div");
  details = el("div");
  complaint = el("p.complaint", { role: "alert" });

  constructor(element, { text, receipts = [], cuts = [], alarms = [] }) {
    this.element = element;
    this.alarms = alarms;
    this.given = this.kept = { receipts, cuts };
    this.form = this.makeForm();
    const warning = el(
      "p.warning",
      null,
      lead(
        "A page from the GM could lie about itself.",
        "To be sure, drop this file on the standalone verifier, from a source that you trust. ",
      ),
      "Anyone can make that page with ",
      el("code", null, "fairdeal verifier"),
      ".",
    );
    const [top, bottom] = text === undefined ? [this.makeChooser(), ""] : ["", warning];
    element.classList.add("fd-panel");
    element.replaceChildren(top, this.status, this.findings, this.form, this.details, bottom);
  }

  makeChooser() {
    const input = el("input", { type: "file" });
    this.fileName = el("span.note", null, "An export, a proof, a report or a handout");
    const zone = el(
      "label.drop",
      null,
      input,
      el("strong", null, "Drop a file here, or choose one"),
      this.fileName,
    );
    input.addEventListener("change", () => {
      this.take(input.files[0]);
      input.value = ""; // So that the same name can be chosen again.
    });
    // The whole page takes the drop: left to itself, the browser would open the file and run it.
    for (const type of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(type, (event) => {
        event.preventDefault();
        zone.classList.toggle("fd-over", type === "dragover");
        if (type === "drop") this.take(event.dataTransfer.files[0]);
      });
    }
    return zone;
  }

  makeForm() {
    this.forget = button("Forget what I entered", () => this.keep(this.given));
    const form = el(
      "form.section.kept",
      { hidden: "" },
      el("h3", null, "Is it the game that you played?"),
      el(
        "p",
        null,
        "A GM could write a whole new log that holds together just as well. A receipt that you " +
          "kept at the table rules that out. ",
        el("span.ask", null, "If you gave a word after it, add that too."),
      ),
      el(
        "div.fields",
        null,
        field("Receipt", "receipt", "such as 31-9f2c…"),
        field("Your character", "name", "only with a word"),
        field("The word", "word", "optional"),
      ),
      this.complaint,
      el("div.buttons", null, el("button", { type: "submit" }, "Check"), this.forget),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit(Object.fromEntries(new FormData(form)));
    });
    return form;
  }

  async submit({ receipt, name, word }) {
    const { receipts, cuts } = this.kept;
    if (!name.trim() !== !word.trim()) {
      this.complaint.textContent = "Give both the character and the word, or neither.";
    } else if (word.trim()) {
      await this.keep({ receipts, cuts: [...cuts, { name, word, receipt }] });
    } else {
      await this.keep({ receipts: [...receipts, receipt], cuts });
    }
  }

  /** Judges again. What passes is kept for the next try, so words add up and typos do not. */
  async keep(kept) {
    const verdict = await judge(this.found, kept, this.alarms);
    this.complaint.textContent = verdict.checked ? "" : verdict.problems[0].message;
    if (!verdict.checked) return;
    // A word that the log has is no typo, though the session's other words may still be missing.
    const known = ({ word }) =>
      [1, 2].some((version) => this.found.log?.chance.cuts.has(foldWord(word, version)));
    const incomplete = verdict.problems.every(
      ({ code, entry }) => code === "wrong-word" && this.found.log.chance.draws.has(entry),
    );
    if (verdict.ok || (incomplete && kept.cuts.every(known))) this.kept = kept;
    this.show(verdict);
    this.forget.hidden = kept === this.given;
    this.status.scrollIntoView({ block: "nearest" });
  }

  take(file) {
    if (!file) return;
    this.fileName.replaceChildren(named(file.name));
    this.kept = this.given;
    this.form.reset();
    this.check(() => file.arrayBuffer());
  }

  async check(read) {
    const turn = ++this.turn;
    const bar = el("progress", { "aria-label": "Entries checked" });
    const line = el("span", { "aria-hidden": "true" }, "Reading the file.");
    this.display("checking", banner("…", "Checking", [line, bar]));
    try {
      const found = await examine(await read(), (done, total) => {
        Object.assign(bar, { max: total, value: done });
        line.textContent = `${number(done)} of ${count(total, "entry", "entries")}`;
      });
      const verdict = await judge(found, this.kept, this.alarms);
      if (turn !== this.turn) return;
      this.found = found;
      this.complaint.textContent = "";
      this.forget.hidden = true;
      this.show(verdict);
    } catch (error) {
      // An unreadable file, too little memory or a mistake of ours must never look like a pass.
      if (turn === this.turn) this.giveUp(`The check broke off (${error}). Try “fairdeal verify”.`);
    }
  }

  giveUp(message) {
    this.display("unchecked", banner("?", "Nothing was checked", message));
  }

  show(verdict) {
    const heading = headline(verdict, this.found);
    if (!verdict.checked) return this.display("unchecked", heading);
    const { log, proof, whole } = this.found;
    if (verdict.ok) {
      const finding = log ? logSection(verdict, log) : proofSection(verdict, proof);
      const draws = log ? [gradesSection(verdict, log), drawsSection(verdict, log)] : [];
      const limits = limitsSection(verdict, this.found);
      this.display("ok", heading, [finding], [...draws, limits], true);
    } else {
      this.display("failed", heading, [problemsSection(verdict)], [], whole);
    }
    // A proof holds too little to confirm a word.
    for (const part of this.form.querySelectorAll(".fd-name, .fd-word, .fd-ask"))
      part.hidden = !log;
  }

  display(state, heading, findings = [], details = [], withForm = false) {
    this.status.replaceChildren(heading);
    this.findings.replaceChildren(...findings);
    this.details.replaceChildren(...details.filter(Boolean));
    this.form.hidden = !withForm;
    this.element.dataset.state = state;
  }
}

/**
 * Draws the panel into `element`. It checks `text` if that is given, or else waits for a file.
 * @param {Element | null} element
 * @param {{ text?: string, receipts?: string[], cuts?: object[], alarms?: string[] }} options
 */
async function mount(element, options = {}) {
  const panel = new Panel(element, options);
  if (options.text !== undefined) return panel.check(() => options.text);
  const [fault] = await faultsOf(demandWebCrypto);
  if (fault) panel.giveUp(fault.message);
}
