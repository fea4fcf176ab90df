// One entry after entry 0: decided again by the rules, and then applied.

/** @typedef {Omit<Awaited<ReturnType<typeof checkStep>>, "step"> & { step: Step }} CheckedStep */

/**
 * Checks an entry whose signature and place hold. It changes nothing.
 * @param {State} state
 * @param {{ type: string, body: any }} spelled The entry as it was signed.
 */
async function checkStep(state, spelled) {
  const { step, body } = state.game.read(spelled);
  state.demandVersion(step, body.command);
  if (body.request) await admitRequest(state, body.request, spelled.body.request);
  demandAnswers(state, body, { type: spelled.type, command: spelled.body.command });
  const table = new Table(state, body);
  await table.demandAsDecided(step);
  const { seq, source, forPlayer } = table;
  const veto = spelled.type === "request.refused" && (await isVeto(state, certain(body.request)));
  return { seq, type: spelled.type, step, body, source, forPlayer, veto };
}

/** @type {(state: State, checked: CheckedStep) => void} */
function applyStep(state, { seq, type, step, body, source, forPlayer, veto }) {
  const { command, result, draw, redo, reported, request, asked, shares, claims } = body;
  /** @type {Entry} */
  const entry = { seq, type, step, command, result, draw, redo, reported, request, shares, claims };
  const { chance, secrets } = state;
  chance.addLanes(seq, body.lanes);
  entry.madeTableLane = body.lanes.some(({ owner }) => owner !== undefined);
  entry.deck = body.deck && secrets.addDeck(seq, body.deck);
  if (entry.deck) state.decks.set(entry.deck.name, entry.deck);
  chance.addDraw(state, entry, source);
  for (const { ref, kind } of shares) {
    if (!secrets.hidden.has(ref)) secrets.hidden.set(ref, kind);
  }
  for (const opening of body.openings) secrets.learn(opening);
  state.claims.add(seq, claims, state.game, forPlayer ? request?.head.size : 0);
  if (veto) state.vetoes.push(seq);
  if (request) state.answered.add(`${request.key} ${request.counter}`);
  step.evolve(state, entry);
  state.past.add(entry, asked);
  for (const [at, ask] of state.asks) {
    const due = !state.known(ask.who).retired && ask.step.stillDue(state, ask.command);
    if (at === asked || !due) state.asks.delete(at);
  }
}
