// The report's controls. The reader's place lives in the address, so it can be shared or reloaded.
(async () => {
  "use strict";
  const [PLAY_MS, SETTLE_MS, MARK_PX] = [1400, 300, 7];
  const [PLAY, PAUSE] = ["M4 2v12l10-6z", "M3 2h4v12H3zM9 2h4v12H9z"];
  const { el, fill, upTo } = Table;
  const byId = (id) => document.getElementById(id);
  const held = await carried("fairdeal-replay").catch((error) => {
    byId("unopened").hidden = false;
    throw error;
  });
  const data = typeof held === "string" ? JSON.parse(held) : held;
  const loaded = data.entries.length;
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const filters = [byId("session"), byId("character")];
  const queries = ["search", "since", "until"].map(byId);
  const read = new WeakMap(); // The words of each entry. One that is told anew is a new object.
  const chosen = (select) => (select.value === "" ? null : Number(select.value));
  const showList = EntryList(byId("log"), data, go);
  let [seq, everything, shown, results, tab] = [0, [], [], [], "replay"];
  let playing, settling;
  let following; // Whether the reader has gone to the end, and so wants each new entry.

  const position = () => upTo(shown, seq) - 1;
  const atEnd = () => position() === shown.length - 1;

  /** What depends on the log as a whole. */
  function drawCampaign() {
    const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
    const option = (value, name) => Object.assign(el("option", "", name), { value });
    const sessions = Array.from({ length: data.sessions }, (_, at) => [at + 1, `Session ${at + 1}`]);
    const choices = [
      [["", "All sessions"], [0, "Setting up"], ...sessions],
      [["", "All characters"], ...Object.entries(data.names)],
    ];
    filters.forEach((select, index) => {
      const { value } = select;
      const options = choices[index].map((choice) => option(...choice));
      fill(select, options);
      if (select.value !== value) select.value = value;
    });
    everything = data.entries.map((_, at) => at);
    byId("goto").max = everything.length - 1;
    const entries = counted(everything.length, "entry", "entries");
    fill(byId("length"), `${entries} · ${counted(data.sessions, "session", "sessions")}`);
    const later = everything.length - loaded;
    document.body.classList.toggle("grown", later > 0);
    for (const note of document.querySelectorAll(".since")) {
      fill(note, counted(later, "later entry is", "later entries are"));
    }
  }

  /** Whether she is typing or selecting, or has scrolled on from the table to read. */
  function isBusy() {
    if (!getSelection().isCollapsed) return true;
    if (document.activeElement.matches(".find input, #goto, #scrub:active")) return true;
    return byId("why").scrollTop > 0 || byId("scene").getBoundingClientRect().bottom < 0;
  }

  function takeNews() {
    drawCampaign();
    filter();
    if (following && !isBusy()) seq = shown.at(-1) ?? seq;
    draw(true);
  }

  function filter() {
    const [session, character] = filters.map(chosen);
    const finds = Finding.search(...queries.map(({ value }) => value));
    shown = everything.filter((at) => {
      const entry = data.entries[at];
      const words = () =>
        read.get(entry) ?? read.set(entry, Finding.words(`#${at} ${entry.text}`)).get(entry);
      if (!finds(entry.time, words, entry.when)) return false;
      const inSession = session === null || entry.session === session;
      return inSession && (character === null || entry.who.includes(character));
    });
    results = shown.filter((at) => at in data.outcomes);
    byId("scrub").max = Math.max(shown.length - 1, 0);
    byId("scrub").disabled = !shown.length;
    const counts = [shown.length, everything.length].map((count) => count.toLocaleString("en"));
    byId("count").textContent = shown.length < everything.length ? counts.join(" of ") : counts[0];
    drawMarks();
  }

  /** Each result, and where each session starts. Those too close to tell apart share a mark. */
  function drawMarks() {
    const last = Math.max(Math.floor(byId("marks").clientWidth / MARK_PX), 1);
    const slots = Array.from({ length: last + 1 }, () => ({ counts: new Map(), opens: false }));
    shown.forEach((at, index) => {
      const { session, outcome } = data.entries[at];
      const slot = slots[Math.round((last * index) / Math.max(shown.length - 1, 1))];
      if (index && session !== data.entries[shown[index - 1]].session) slot.opens = true;
      if (at in data.outcomes) {
        slot.counts.set(outcome, (slot.counts.get(outcome) ?? 0) + 1);
      }
    });
    const share = ([outcome, count]) => {
      const part = el("i", outcome);
      part.style.flexGrow = count;
      return part;
    };
    const marks = slots.flatMap(({ counts, opens }, index) => {
      const here = [];
      if (counts.size) here.push(el("span", "mark", [...counts].map(share)));
      if (opens) here.push(el("span", "opens"));
      for (const mark of here) mark.style.left = `${(100 * index) / last}%`;
      return here;
    });
    byId("marks").replaceChildren(...marks);
  }

  /** A redraw that is `unasked` leaves alone what the reader has typed, and where she has scrolled. */
  function draw(unasked = false) {
    const index = position();
    if (!unasked) following = atEnd();
    byId("last").classList.toggle("newer", everything.length > loaded && !atEnd());
    byId("scrub").value = index;
    byId("scrub").setAttribute("aria-valuetext", `Entry ${seq}`);
    if (!unasked || document.activeElement !== byId("goto")) byId("goto").value = seq;
    Table.draw(data, seq, chosen(byId("character")), results);
    showList(shown, index, unasked);
    clearTimeout(settling);
    settling = setTimeout(remember, SETTLE_MS); // Browsers limit changes of address.
  }

  /** An entry that the filters hide lifts them. */
  function go(to) {
    seq = Math.min(Math.max(Math.trunc(to), 0), everything.length - 1);
    if (shown[position()] !== seq) {
      for (const control of [...filters, ...queries]) control.value = "";
      filter();
    }
    draw();
  }

  function goToIndex(index) {
    if (shown.length) go(shown[Math.min(Math.max(index, 0), shown.length - 1)]);
  }

  const step = (by) => goToIndex(position() + by);

  function refilter() {
    filter();
    seq = shown[Math.max(position(), 0)] ?? seq;
    draw();
  }

  function play(on) {
    clearInterval(playing);
    playing = on && setInterval(() => (atEnd() ? play(false) : step(1)), PLAY_MS);
    if (on && atEnd()) goToIndex(0);
    byId("play").setAttribute("aria-pressed", on);
    byId("play")
      .querySelector("path")
      .setAttribute("d", on ? PAUSE : PLAY);
  }

  function showTab(name) {
    tab = tabs.some((link) => link.dataset.tab === name) ? name : "replay";
    for (const link of tabs) {
      byId(link.dataset.tab).hidden = link.dataset.tab !== tab;
      link.setAttribute("aria-current", link.dataset.tab === tab);
    }
  }

  function remember() {
    const place = new URLSearchParams();
    if (!(data.live && following)) place.set("entry", seq);
    for (const { id, value } of [...filters, ...queries]) if (value) place.set(id, value);
    if (tab !== "replay") place.set("tab", tab);
    history.replaceState(null, "", `#${place}`);
  }

  function recall() {
    const place = new URLSearchParams(location.hash.slice(1));
    for (const select of filters) {
      select.value = place.get(select.id) ?? "";
      if (select.selectedIndex < 0) select.value = "";
    }
    for (const input of queries) input.value = place.get(input.id) ?? "";
    showTab(place.get("tab"));
    filter();
    // A finished night has an empty table, so a saved report opens on its latest result,
    // passing over those with nothing to see.
    const result = results.findLast((at) => !data.entries[at].scene?.dull);
    const latest = (data.live ? undefined : result) ?? shown.at(-1) ?? everything.at(-1);
    if (/^\d+$/.test(place.get("entry"))) go(Number(place.get("entry")));
    else {
      seq = latest;
      draw();
    }
  }

  function onKey(event) {
    const { target, key } = event;
    if (tab !== "replay" || event.altKey || event.ctrlKey || event.metaKey) return;
    if (target.matches("input, select, textarea")) return;
    const inList = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -10,
      PageDown: 10,
      Home: -Infinity,
      End: Infinity,
    };
    const by = { ArrowLeft: -1, ArrowRight: 1, ...(target.id === "log" && inList) }[key];
    if (!by) return;
    event.preventDefault();
    step(by);
  }

  function showVerdict() {
    const { state = "" } = byId("check").dataset;
    const words = { ok: "passed", doubt: "in doubt", failed: "failed" };
    byId("verdict").dataset.state = state;
    byId("verdict").textContent = words[state] ?? "";
  }

  const steps = { first: -Infinity, back: -1, next: 1, last: Infinity };
  for (const [id, by] of Object.entries(steps)) byId(id).addEventListener("click", () => step(by));
  for (const select of filters) select.addEventListener("change", refilter);
  for (const input of queries) input.addEventListener("input", refilter);
  for (const link of tabs) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      showTab(link.dataset.tab);
      draw();
    });
  }
  byId("to-why").addEventListener("click", () => {
    following = false;
    byId("why-title").scrollIntoView();
  });
  for (const button of document.querySelectorAll(".as-of button")) {
    button.addEventListener("click", () => {
      remember();
      location.reload();
    });
  }
  byId("everyone").addEventListener("click", ({ target }) =>
    target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") === "false"),
  );
  byId("play").addEventListener("click", () => play(!playing));
  byId("scrub").addEventListener("input", ({ target }) => goToIndex(target.valueAsNumber));
  byId("goto").addEventListener("change", ({ target }) =>
    target.value ? go(target.valueAsNumber) : draw(),
  );
  byId("replay").addEventListener("click", ({ target }) => {
    if (!target.dataset.go) return;
    go(Number(target.dataset.go));
    // The link is gone with the redraw, so the keyboard needs somewhere to go on from.
    byId("log").focus({ preventScroll: true });
    byId("when").scrollIntoView({ block: "nearest" });
  });
  addEventListener("keydown", onKey);
  addEventListener("hashchange", recall);
  new ResizeObserver(drawMarks).observe(byId("marks"));
  new MutationObserver(showVerdict).observe(byId("check"), { attributeFilter: ["data-state"] });
  showVerdict();
  drawCampaign();
  recall();
  if (data.live) keepCurrent(data, takeNews);
})();
