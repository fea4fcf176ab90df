// Any game's dice, decks and pools, as in docs/format-freeform.md.

/** @param {Rules<Freeform>} rules */
function freeform(rules) {
  valueSteps(rules);
  expressionSteps(rules);
  ownDeckSteps(rules);
  handSteps(rules);
  poolSteps(rules);
  freeVoidStep(rules);
  rules.inProofs(FREEFORM_PROVING);
}

addGame("freeform", 2, () => Freeform, freeform);
