// Castle Falkenstein. F1 to F20 are the rules in docs/rules.md.

/** @param {Rules<Falkenstein>} rules */
function falkenstein(rules) {
  const handSizes = Array.from({ length: LIMITS.hand }, (_, i) => i + 1);
  rules.option("hand-size", handSizes);
  rules.option("max-fortune-cards", handSizes, false);
  rules.option("unopposed-tie", ["push", "failure"]);
  rankSteps(rules);
  deckSteps(rules);
  challengeSteps(rules);
  paperSteps(rules);
  slipSteps(rules);
  actionSteps(rules);
  cardVoidStep(rules);
  cardClaims(rules);
  rules.inProofs(CARD_PROVING);
}

addGame("falkenstein", 2, () => Falkenstein, falkenstein);
