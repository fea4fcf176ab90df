// Adding and changing characters. Each game brings its own kind of sheet.

/**
 * What all the characters of one player have in common.
 * @param {{ id: number, player: string, npc: boolean }} character
 */
const holderOf = ({ id, player, npc }) => (player && !npc ? `player ${foldName(player)}` : `${id}`);

/** @type {(roster: Roster, id: number, added: Pick<Character, "name" | "player" | "npc">) => void} */
function addCharacter(roster, id, { name, player, npc }) {
  const [names, holder] = [[foldName(name)], holderOf({ id, player, npc })];
  roster.set(id, { id, name, names, player, npc, retired: false, holder });
}

/** @type {(roster: Roster, command: Partial<Character> & { who: number }) => void} */
function changeCharacter(roster, command) {
  const character = certain(roster.get(command.who));
  const { name, player, npc, retired } = { ...character, ...command };
  Object.assign(character, { name, player, npc, retired });
  character.holder = holderOf(character);
  if (command.name !== undefined) character.names.push(foldName(name));
}

/** @type {(state: State, who: number, name?: string, player?: string) => void} */
function demandNames(state, who, name, player) {
  if (player) demandName(player);
  if (name === undefined) return;
  demandName(name);
  const folded = foldName(name);
  const [other] = charactersCalled(state.characters, (one) => one === folded);
  demand(!other || other.id === who, "name-taken", `“${name}” is another character's name.`);
}

/**
 * @template {State} S
 * @template T
 * @param {Rules<S>} rules
 * @param {Sheets<S, T>} sheets
 * @param {object} [handover] The game's part when a character gets another holder.
 * @param {(state: S, character: Character, to: string) => void} handover.decide
 * @param {(state: S, character: Character, to: string) => void} handover.evolve
 */
function characterSteps(rules, sheets, handover) {
  rules.step("character.added", {
    command: record({ name: TEXT, sheet: sheets.shape, player: SOME_TEXT, npc: SWITCH }),
    decide(state, { name, sheet, player }, table) {
      const room = state.characters.size < LIMITS.characters;
      demand(room, "too-many", "The campaign has too many characters.");
      demandNames(state, table.seq, name, player);
      sheets.decide(state, sheet, table.seq, table);
    },
    evolve(state, { seq, command }) {
      addCharacter(state.characters, seq, command);
      sheets.evolve(state, command.sheet, seq);
    },
  });

  rules.step("character.changed", {
    command: record({
      who: INTEGER,
      "sheet?": sheets.shape,
      "name?": TEXT,
      "player?": TEXT,
      "npc?": FLAG,
      "retired?": FLAG,
    }),
    decide(state, command, table) {
      const { who, sheet, name, player, npc, retired } = command;
      const character = retired === false ? state.known(who) : state.character(who);
      demandNames(state, who, name, player);
      // Naming a player for the first time is no change of hands.
      const before = foldName(character.player);
      const handedOn = player !== undefined && before && before !== foldName(player);
      const stays = !(handedOn || npc) || !state.seatOf(who);
      demand(stays, "seat-taken", `${character.name} is taken from a player who has a key.`);
      if (sheet) sheets.decide(state, sheet, who, table);
      else if (character.retired) sheets.returns?.(state, who);
      const holder = holderOf({ ...character, ...command });
      if (holder !== character.holder) handover?.decide(state, character, holder);
    },
    evolve(state, { command }) {
      const character = state.known(command.who);
      const holder = holderOf({ ...character, ...command });
      if (holder !== character.holder) handover?.evolve(state, character, holder);
      changeCharacter(state.characters, command);
      if (command.sheet) sheets.evolve(state, command.sheet, command.who);
    },
    characters: ({ command }) => [command.who],
  });
}
