// The panel: takes a file and what the player kept, and shows the verdict.
// @ts-nocheck

const DRAWS_AT_ONCE = 50;

/** A character's draws as this verifier worked them out, to hold against memory or a report. */
function drawsSection(verdict, log) {
  const draws = [...log.chance.draws.values()];
  const drawers = new Set(draws.map(({ who }) => who));
  const labels = drawLabels(verdict);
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
    list.append(...left.splice(0, DRAWS_AT_ONCE).map((draw) => drawnRow(draw, log, labels)));
    more.hidden = !left.length;
  };
  const more = button("Show earlier draws", showMore);
  const choose = () => {
    left = draws.filter(({ who }) => String(who) === choice.value).reverse();
    list.replaceChildren();
    showMore();
  };
  choice.addEventListener("change", choose);
  choice.value = options.find(([, { name }]) => name === verdict.players.at(-1)?.name)?.[0] ?? "";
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
  form = new KeptForm({
    onSubmit: () => this.submit(),
    onForget: () => {
      this.form.element.reset();
      this.keep(this.given);
    },
  });

  constructor(element, { text, receipts = [], cuts = [], key, alarms = [], takesExport }) {
    this.element = element;
    this.alarms = alarms;
    this.given = this.kept = { receipts, cuts, key };
    this.takesExport = this.awaitsExport = takesExport;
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
    const { status, findings, details } = this;
    const parts = [status, findings, this.form.element];
    if (text === undefined) {
      const kinds = "An export, a proof, a report or a handout";
      parts.unshift(this.makeChooser("Drop a file here, or choose one", kinds));
    } else if (takesExport) {
      const why = "It is needed for what came after this page, and must fit this page too.";
      parts.push(this.makeChooser("Add the night's export", why));
    }
    element.addEventListener("alarm", async ({ detail }) => {
      this.alarms.push(detail);
      this.show(await this.judge(this.found, this.kept));
    });
    element.classList.add("fd-panel");
    element.replaceChildren(...parts, details, text === undefined ? "" : warning);
  }

  makeChooser(invitation, note) {
    const input = el("input", { type: "file" });
    this.fileName = el("span.note", null, note);
    const zone = el("label.drop", null, input, el("strong", null, invitation), this.fileName);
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

  async submit() {
    const kept = this.form.addedTo(this.kept);
    if (typeof kept === "string") this.form.complaint.textContent = kept;
    else await this.keep(kept);
  }

  judge(found, kept) {
    return judge(found, { ...kept, held: this.held }, this.alarms);
  }

  /** Judges again. What passes is kept for the next try, so words add up and typos do not. */
  async keep(kept) {
    const { found, form } = this;
    const verdict = await this.judge(found, kept);
    if (found !== this.found) return;
    // A handout is made early in the night, so a later receipt is no fault of the GM's.
    const beyond = ({ code }) => code === "rewound" || code === "needs-log";
    if (this.awaitsExport && verdict.problems.some(beyond)) {
      form.complaint.textContent =
        "This page holds too little of the log for that. Ask the GM for the night's export, " +
        "and add it below.";
      return;
    }
    form.complaint.textContent = verdict.checked ? "" : verdict.problems[0].message;
    if (!verdict.checked) return;
    // A word that the log has is no typo, though the session's other words may still be missing.
    const known = ({ word }) =>
      [1, 2].some((version) => found.log?.chance.cuts.has(foldWord(word, version)));
    const incomplete = verdict.problems.every(
      ({ code, entry }) => code === "wrong-word" && found.log.chance.draws.has(entry),
    );
    if (verdict.ok || (incomplete && kept.cuts.every(known))) this.kept = kept;
    this.show(verdict);
    form.forget.hidden = kept === this.given;
    this.status.scrollIntoView({ block: "nearest" });
  }

  async take(file) {
    if (!file) return;
    this.fileName.replaceChildren(named(file.name));
    if (this.awaitsExport && this.found?.whole) this.held = receiptOf(headOf(this.found));
    this.awaitsExport = false;
    if (!this.takesExport) this.form.element.reset();
    const earlier = this.kept;
    this.kept = this.given;
    await this.check(() => file.arrayBuffer());
    if (!this.takesExport || this.form.element.hidden) return;
    // What she gave on the handout is held against the export, without being typed again.
    const typed = this.form.addedTo(earlier);
    await this.keep(typeof typed === "string" ? earlier : typed);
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
      const verdict = await this.judge(found, this.kept);
      if (turn !== this.turn) return;
      this.found = found;
      this.form.complaint.textContent = "";
      this.form.forget.hidden = true;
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
    const { log, whole } = this.found;
    const doubts = doubtsSection(verdict);
    this.form.offer(Boolean(log || this.awaitsExport));
    this.form.askFurther(verdict.doubts.some(needsReceipt));
    if (!verdict.checked) {
      this.display("unchecked", heading);
    } else if (!verdict.ok) {
      this.display("failed", heading, [problemsSection(verdict), doubts], [], whole);
    } else if (log) {
      const hers = [doubts, ...verdict.players.map(findingsSection)];
      const details = [logSection, gradesSection, drawsSection].map((part) => part(verdict, log));
      details.push(limitsSection(verdict, this.found));
      this.display(doubts ? "doubt" : "ok", heading, hers, details, true);
    } else {
      const limits = limitsSection(verdict, this.found);
      this.display("ok", heading, [proofSection(verdict)], [limits], true);
    }
    this.element.dispatchEvent(new CustomEvent("verdict", { detail: verdict }));
  }

  display(state, heading, findings = [], details = [], withForm = false) {
    this.status.replaceChildren(heading);
    this.findings.replaceChildren(...findings.filter(Boolean));
    this.details.replaceChildren(...details.filter(Boolean));
    this.form.element.hidden = !withForm;
    this.element.dataset.state = state;
  }
}

/**
 * Draws the panel into `element`. It checks `text` if that is given, or else waits for a file.
 * With `takesExport`, a later export can be added to `text`. Each verdict is the detail of a
 * “verdict” event on the element, and the page can add to `alarms` by an “alarm” event.
 * @param {Element | null} element
 * @param {Kept & { text?: string, alarms?: string[], takesExport?: boolean }} options
 */
async function mount(element, options = {}) {
  const panel = new Panel(element, options);
  if (options.text !== undefined) return panel.check(() => options.text);
  const [fault] = await faultsOf(demandWebCrypto);
  if (fault) panel.giveUp(fault.message);
}
