// One entry after entry 0: decided again by the rules, and then applied.

/**
 * Checks an entry whose signature and place hold. It changes nothing.
 * @param {State} state
 * @param {{ type: string, body: any }} spelled The entry as it was signed.
 */
async function checkStep(state, spelled) {
  const { step, body } = state.game.read(spelled);
  await demandAsRequested(state, body, spelled);
  const table = new Table(state, body);
  await table.demandAsDecided(step);
  return { seq: table.seq, type: spelled.type, step, body, source: table.source };
}

/** @type {(state: State, checked: Awaited<ReturnType<typeof checkStep>>) => void} */
function applyStep(state, { seq, type, step, body, source }) {
  const { command, result, draw, redo, reported, request, asked } = body;
  const entry = { seq, type, step, command, result, draw, redo, reported, request };
  const { chance, secrets } = state;
  chance.addLanes(seq, body.lanes);
  if (body.deck) state.decks.set(body.deck.name, secrets.addDeck(seq, body.deck));
  chance.addDraw(state, entry, source);
  for (const { ref, kind } of body.shares) {
    if (!secrets.hidden.has(ref)) secrets.hidden.set(ref, kind);
  }
  for (const { ref, value } of body.openings) secrets.opened.set(ref, value);
  state.claims.add(seq, body.claims, state.game);
  if (request) state.answered.add(`${request.key} ${request.counter}`);
  step.evolve(state, entry);
  state.past.add(entry, asked);
  for (const [at, ask] of state.asks) {
    const due = !state.known(ask.who).retired && ask.step.stillDue(state, ask.command);
    if (at === asked || !due) state.asks.delete(at);
  }
}
