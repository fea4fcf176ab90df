// The dice-pool game. D1 to D18 are the rules in docs/rules.md.

/** @param {Rules<DicePool>} rules */
function dicepool(rules) {
  rules.option("willpower", ["rescues", "adds"]);
  traitSteps(rules);
  rollSteps(rules);
  checkSteps(rules);
  willpowerSteps(rules);
  harmStep(rules);
  diceVoidStep(rules);
  rules.inProofs(DICE_PROVING);
}

addGame("dicepool", 2, () => DicePool, dicepool);
