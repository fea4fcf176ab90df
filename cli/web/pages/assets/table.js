// Draws the table as it stood just after an entry. All values are looked up; none is worked out.
const Table = (() => {
  "use strict";
  const [LISTED, FEW] = [40, 9];
  const byId = (id) => document.getElementById(id);
  const pieces = new Map(
    [...byId("pieces").content.children].map((node) => [node.dataset.piece, node]),
  );

  /** Strings become text nodes, so nothing from the log is ever read as markup. */
  function el(tag, className, ...children) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    node.append(...children.flat().filter((child) => child || child === 0));
    return node;
  }

  /** Leaves alone each child that is the same, since the reader may have selected or focused it. */
  function fill(parent, children) {
    const fresh = [...el("div", "", children).childNodes];
    fresh.forEach((node, index) => {
      const old = parent.childNodes[index];
      if (!old) parent.append(node);
      else if (!old.isEqualNode(node)) old.replaceWith(node);
    });
    while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
  }

  /** How many of `items`, in rising order of `key`, are at or before `seq`. */
  function upTo(items, seq, key = (item) => item) {
    let [low, high] = [0, items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (key(items[middle]) <= seq) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  const valueAt = (track, seq) => track[upTo(track, seq, (change) => change[0]) - 1]?.[1];
  const piece = (name) => (pieces.get(name) ?? pieces.get("back")).cloneNode(true);
  const stamp = (outcome) => el("span", `stamp ${outcome ?? "sealed"}`, outcome ?? "sealed");
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  function link(seq) {
    const button = el("button", "link seq", `#${seq}`);
    button.dataset.go = seq;
    return button;
  }

  /** A code that is no playing card's is the card's own name. */
  function card(size, code) {
    if (!code || pieces.has(`${size} ${code}`)) return piece(`${size} ${code}`);
    const node =
      size === "small" ? el("span", "slip", code) : el("span", "card named", el("span", "", code));
    node.title = node.dataset.named = code.trim();
    return size === "small" ? node : el("span", "held", node);
  }

  function thrown({ kind, face, hit, dropped, exploded }) {
    const shown = kind === "dF" ? ["−", "", "+"][face + 1] : face;
    const drawn = kind === "d6" ? die({ face, hit }) : el("span", hit ? "die hit" : "die", shown);
    const node = el(
      "span",
      `thrown${dropped ? " dropped" : ""}${exploded ? " exploded" : ""}`,
      drawn,
    );
    const notes = [hit && "a success", exploded && "exploded", dropped && "does not count"];
    node.setAttribute("role", "img");
    node.setAttribute("aria-label", [`${kind}: ${face}`, ...notes.filter(Boolean)].join(", "));
    node.dataset.kind = kind;
    return node;
  }

  function die({ face, hit }) {
    if (face === null) return el("span", "die blind", "?");
    const node = piece(`die ${face}`);
    if (hit) {
      node.firstElementChild.classList.add("hit");
      node.firstElementChild.setAttribute("aria-label", `${face}, a success`);
    }
    return node;
  }

  /** How to draw each kind of thing in projections/pieces.py. */
  const THINGS = {
    card: ({ code }) => card("large", code),
    die,
    thrown,
    token: ({ text, hit }) => el("span", hit ? "token hit" : "token", text),
    word: ({ text }) => el("span", "word", text),
    nothing: ({ text }) => el("span", "nothing", text),
    total: ({ value }) => el("span", "total", value ?? "?"),
  };

  function spot({ things, title, caption }) {
    const drawn = things.map((thing) => THINGS[thing.piece](thing));
    const under = el("figcaption", "", title && el("b", "", title), caption);
    return el("figure", "spot", el("div", "things", drawn), under);
  }

  const scene = ({ spots, between } = { spots: [] }) =>
    spots.flatMap((one, index) =>
      index && between ? [el("span", "versus", between), spot(one)] : [spot(one)],
    );

  function drawStage(data, seq) {
    const { text, time, session, about, stamped, outcome, grade, voided } = data.entries[seq];
    const part = session ? `Session ${session}` : "Setting up";
    fill(byId("when"), `#${seq} · ${part} · ${Finding.when(time)}`);
    fill(byId("text"), text);
    const badges = [
      stamped && stamp(outcome),
      data.entries[seq].gms_word && el("span", "tag", "the GM’s word"),
      grade && el("span", `tag ${grade}`, `grade: ${grade}`),
      voided && el("span", "tag voided", "voided at ", link(voided)),
      about !== undefined && el("span", "tag", "about ", link(about)),
    ];
    fill(byId("badges"), badges);
    // An amendment, ruling or void has nothing of its own to show, so its subject stays on the table.
    fill(byId("scene"), scene(data.entries[about ?? seq].scene));
  }

  function gauge({ text, full, most, tags }) {
    const chips = times(most, (index) => el("i", index < full ? "chip full" : "chip"));
    const notes = tags.map((tag) => el("span", tag.harm ? "tag harm" : "tag", tag.text));
    const words = [el("span", "pool", text), el("span", "harms", notes)];
    return most ? [el("span", "dots", chips), ...words] : words;
  }

  function holdings(place) {
    const gauges = (place.pool ?? []).flatMap(gauge);
    const cards = (place.hand ?? []).map((code) => card("small", code));
    if (cards.length) return [el("span", "hand", cards), ...gauges];
    const none = place.shares ? `one hand with ${place.shares}` : "no cards";
    return gauges.length ? gauges : [el("span", "empty", none)];
  }

  const seats = new Map();

  function drawPlaces(data, seq, character) {
    const acting = data.entries[seq].who;
    byId("everyone").hidden = character !== null;
    byId("places").classList.toggle(
      "few",
      character !== null || Object.keys(data.places).length <= FEW,
    );
    for (const [id, track] of Object.entries(data.places)) {
      if (!seats.has(id)) seats.set(id, { node: byId("places").appendChild(el("li", "place")) });
      const [seat, place, who] = [seats.get(id), valueAt(track, seq), Number(id)];
      const wanted = character === null ? !place?.retired : data.siblings[character].includes(who);
      const bystander = place?.npc && !place.hand && !place.pool;
      seat.node.hidden = !place || bystander || !(wanted || acting.includes(who));
      seat.node.classList.toggle("acting", acting.includes(who));
      seat.node.classList.toggle("onlooker", character === null && !acting.includes(who));
      if (place && place !== seat.place) {
        const name = el("span", "name", place.name);
        name.title = place.name;
        fill(seat.node, [name, ...holdings(place)]);
        seat.place = place;
      }
    }
  }

  function drawDecks(data, seq) {
    const deck = ([name, free]) =>
      el("li", "", piece("back"), el("span", "", el("b", "", name), `${free} left`));
    fill(byId("decks"), valueAt(data.decks, seq).map(deck));
  }

  function outcomeRow(seq, result) {
    const later = result.notes.map((note) => el("span", "later", note));
    const what = el("span", "what", el("b", "", result.name), result.matter, later);
    const ending = [el("span", "score", result.score), stamp(result.outcome)];
    return el("li", result.voided ? "void" : "", link(seq), what, ending);
  }

  function list(id, rows, count, none) {
    fill(byId(id), rows);
    const more = count - rows.length;
    byId(`${id}-more`).textContent = count
      ? more
        ? `and ${more.toLocaleString("en")} earlier`
        : ""
      : none;
  }

  function drawOutcomes(data, seq, results) {
    const count = upTo(results, seq);
    const latest = results.slice(Math.max(count - LISTED, 0), count).reverse();
    const rows = latest.map((at) => outcomeRow(at, valueAt(data.outcomes[at], seq)));
    list("outcomes", rows, count, "None yet.");
  }

  function drawPending(data, seq, character) {
    const open = Object.values(data.pending)
      .flat()
      .filter((item) => item.since <= seq && seq < (item.until ?? Infinity))
      .filter((item) => character === null || data.entries[item.entry].who.includes(character));
    const latest = open.sort((a, b) => b.entry - a.entry).slice(0, LISTED);
    const row = (item) =>
      el(
        "li",
        "",
        link(item.entry),
        el("span", "what", el("b", "", item.who), `has to ${item.text}`),
      );
    list("pending", latest.map(row), open.length, "Nothing.");
  }

  /** Each "#12" that names an entry becomes a way to go there. */
  const linked = (sentence, size) =>
    sentence
      .split(/(#(?:0|[1-9]\d*))\b/)
      .map((part, index) => (index % 2 && part.slice(1) < size ? link(part.slice(1)) : part));

  /** A sentence that names a command comes in three parts. */
  function worded(sentence, size) {
    if (!Array.isArray(sentence)) return linked(sentence, size);
    const [before, command, after] = sentence;
    return [before, el("code", "", command), after];
  }

  function drawExplanation(data, seq) {
    const sections = (data.explanations[seq] ?? []).flatMap((numbers) => {
      const [heading, ...lines] = numbers.map((number) => data.sentences[number]);
      const told = lines.map((line) => el("p", "", worded(line, data.entries.length)));
      return [el("h3", "", heading), ...told];
    });
    fill(byId("why-title"), `#${seq} explained`);
    fill(byId("why"), sections.length ? sections : data.entries[seq].text);
  }

  /** `results` are the entries with an outcome that pass the filters. */
  function draw(data, seq, character, results) {
    drawStage(data, seq);
    drawPlaces(data, seq, character);
    drawDecks(data, seq);
    drawOutcomes(data, seq, results);
    drawPending(data, seq, character);
    drawExplanation(data, seq);
  }

  return { draw, el, fill, upTo };
})();
