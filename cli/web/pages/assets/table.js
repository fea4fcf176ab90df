// Draws the table as it stood just after an entry. All values are looked up; none is worked out.
const Table = (() => {
  "use strict";
  const [LISTED, FEW] = [40, 9];
  const COMMAND = /^(Anyone can check with |That a player chose .*: )`(fairdeal [^`]+)`(.*)$/;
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
  const card = (size, code) => piece(`${size} ${code}`);
  const stamp = (outcome) => el("span", `stamp ${outcome ?? "sealed"}`, outcome ?? "sealed");
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

  function link(seq) {
    const button = el("button", "link seq", `#${seq}`);
    button.dataset.go = seq;
    return button;
  }

  function spot(things, caption, total) {
    const sum = total === undefined ? null : el("span", "total", total ?? "?");
    return el("figure", "spot", el("div", "things", things, sum), el("figcaption", "", caption));
  }

  const fan = (codes) => codes.map((code) => card("large", code));

  function trial(fields) {
    const side = (name, ability, codes, total) =>
      spot(fan(codes), [el("b", "", name), ability], total);
    const other = fields.against
      ? side(fields.against, fields.resist, fields.defence_cards, fields.difficulty)
      : spot([], el("b", "", "Difficulty"), fields.difficulty);
    const first = side(fields.name, fields.ability, fields.cards, fields.total);
    return [first, el("span", "versus", "against"), other];
  }

  function roll(fields) {
    const dice = fields.dice
      ? fields.dice.map((number) => piece(`die ${number}`))
      : times(Math.max(fields.pool, 0), () => el("span", "die blind", "?"));
    const parts = fields.parts.map((part) => `${part.name} ${part.dice}`);
    return [spot(dice.length ? dice : el("span", "no-dice", "no dice"), parts.join(" · "))];
  }

  function scene(fields) {
    if ("choice" in fields) return trial(fields);
    if ("dice" in fields) return roll(fields);
    if (fields.event) {
      const drawn = fields.event.map((event) =>
        spot(fan([event.card]), event.card ? `${event.fortune}, ${event.nature}` : "sealed"),
      );
      return fields.discarded.length ? [spot(fan(fields.discarded), "discarded"), ...drawn] : drawn;
    }
    if (fields.cards?.length) return [spot(fan(fields.cards), fields.name)];
    if ("card" in fields) return [spot(fan([fields.card]), fields.name)];
    if (fields.word) return [spot(el("span", "word", fields.word), "the cut word")];
    return [];
  }

  function drawStage(data, seq) {
    const { text, time, session, fields, grade, voided } = data.entries[seq];
    const when = time.replace("T", " ").replace(/:\d\dZ/, " UTC");
    const part = session ? `Session ${session}` : "Setting up";
    byId("when").textContent = `#${seq} · ${part} · ${when}`;
    byId("text").textContent = text;
    const about = fields.amends ?? fields.about;
    const badges = [
      "outcome" in fields && !fields.waiting && stamp(fields.outcome),
      grade && el("span", `tag ${grade}`, `grade: ${grade}`),
      voided && el("span", "tag voided", "voided at ", link(voided)),
      about !== undefined && el("span", "tag", "about ", link(about)),
    ];
    byId("badges").replaceChildren(...badges.filter(Boolean));
    // A spend, ruling or void has nothing of its own to show, so its subject stays on the table.
    byId("scene").replaceChildren(...scene(data.entries[about ?? seq].fields));
  }

  function pool({ willpower, rating, health, psyche }) {
    const chips = times(rating, (index) => el("i", index < willpower ? "chip full" : "chip"));
    const harm = (name, dice) => dice > 0 && el("span", "tag harm", `${name} -${dice}`);
    return [
      el("span", "dots", chips),
      el("span", "pool", `Willpower ${willpower} of ${rating}`),
      el("span", "harms", [harm("Health", health) || null, harm("Psyche", psyche) || null]),
    ];
  }

  function holdings(place) {
    if (place.pool) return pool(place.pool);
    const cards = (place.hand ?? []).map((code) => card("small", code));
    const none = place.shares ? `one hand with ${place.shares}` : "no cards";
    return [cards.length ? el("span", "hand", cards) : el("span", "empty", none)];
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
        seat.node.replaceChildren(name, ...holdings(place));
        seat.place = place;
      }
    }
  }

  function drawDecks(data, seq) {
    const deck = ([name, free]) =>
      el("li", "", piece("back"), el("span", "", el("b", "", name), `${free} left`));
    byId("decks").replaceChildren(...valueAt(data.decks, seq).map(deck));
  }

  function score(result) {
    if (result.outcome === null) return "";
    if ("successes" in result) return `${result.successes} of ${result.pool}`;
    const against = result.difficulty === null ? "" : ` v ${result.difficulty}`;
    return `${result.total}${against}`;
  }

  function outcomeRow(seq, result) {
    const purpose = result.purpose || result.ability || result.traits?.join(" + ");
    const notes = [
      result.amended && `willpower at #${result.amended}`,
      ...result.rulings.map((text) => (text ? `ruled “${text}”` : "ruled under seal")),
      result.voided && `voided at #${result.voided}`,
    ];
    const later = notes.filter(Boolean).map((note) => el("span", "later", note));
    const what = el("span", "what", el("b", "", result.name), purpose, later);
    const ending = [el("span", "score", score(result)), stamp(result.outcome)];
    return el("li", result.voided ? "void" : "", link(seq), what, ending);
  }

  function list(id, rows, count, none) {
    byId(id).replaceChildren(...rows);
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
    const open = data.pending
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

  /** Users can type backticks too, so a command is known by its place in fairdeal's own words. */
  function worded(heading, sentence, size) {
    const found = heading.startsWith("What is ") && COMMAND.exec(sentence);
    if (!found) return linked(sentence, size);
    const [, before, command, after] = found;
    return [before, el("code", "", command), after];
  }

  function drawExplanation(data, seq) {
    const sections = (data.explanations[seq] ?? []).flatMap((numbers) => {
      const [heading, ...lines] = numbers.map((number) => data.sentences[number]);
      const told = lines.map((line) => el("p", "", worded(heading, line, data.entries.length)));
      return [el("h3", "", heading), ...told];
    });
    byId("why-title").textContent = `#${seq} explained`;
    byId("why").replaceChildren(...(sections.length ? sections : [data.entries[seq].text]));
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

  return { draw, el, upTo };
})();
