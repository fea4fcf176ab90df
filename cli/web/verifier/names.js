// Matching the names that people type, as under "Characters" in docs/rules.md.

/** Letters whose stroke or ligature Unicode does not decompose. */
const PLAIN_LETTERS = new Map(
  Object.entries({ ø: "o", ł: "l", đ: "d", ð: "d", æ: "ae", œ: "oe", þ: "th" }),
);
const TITLES = new Set(
  (
    "baron baroness captain colonel contessa count countess dame doctor don dr duchess duke " +
    "father frau graf grafin herr lady lord leutnant lieutenant madame major miss monsieur mr " +
    "mrs ms prince princess professor sir sister the"
  ).split(" "),
);

/**
 * A name without its case, accents, Unicode form, spacing or kind of apostrophe.
 * @param {string} name
 */
function foldName(name) {
  return caseless(name.replace(/[’‘`´ʼʻ′‛]/g, "'"))
    .replace(/[\u0300-\u036f]|\u200b|\ufeff/g, "")
    .replace(/[\u2010\u2011\u2013]/g, "-")
    .replace(/[^ -~]/g, (letter) => PLAIN_LETTERS.get(letter) ?? letter)
    .split(SPACE)
    .filter(Boolean)
    .join(" ");
}

/** The same for names that people cannot tell apart. @param {string} name */
const lookOf = (name) =>
  foldName(name.replace(/[\xad\u200c-\u200f\u2060]|\ufe0e|\ufe0f/g, "").replace(/[“”„‟«»]/g, '"'));

/** A name without the quotes, hyphens and emoji around its words. @param {string} name */
const bareWords = (name) =>
  lookOf(name)
    .split(/[\0-&(-/:-@[-`{-\xbf\u2000-\u2bff\u3000-\u3003\u3008-\u301f\u{1f000}-\u{1faff}]+/u)
    .map((word) => word.replace(/^'+|'+$/g, ""))
    .filter(Boolean)
    .join(" ");

/** @param {string} folded */
const wordsOf = (folded) => folded.split(" ").map((word) => word.replace(/^[.,]+|[.,]+$/g, ""));

/**
 * The characters whose present name fits, or else those who once had such a name.
 * @param {Map<number, Character>} characters
 * @param {(folded: string) => boolean} fits
 */
function charactersCalled(characters, fits) {
  const everyone = [...characters.values()];
  const now = everyone.filter(({ names }) => fits(names[names.length - 1]));
  return now.length ? now : everyone.filter(({ names }) => names.some(fits));
}

/**
 * The character meant by a full, former or first name, or by any whole words of a name.
 * @param {Map<number, Character>} characters
 * @param {string} typed
 */
function findCharacter(characters, typed) {
  const folded = foldName(typed);
  const [exact] = [
    ...charactersCalled(characters, (name) => name === folded),
    ...charactersCalled(characters, (name) => lookOf(name) === lookOf(typed)),
  ];
  if (exact) return exact.id;
  const part = wordsOf(folded).join(" ");
  /** @type {((name: string) => boolean)[]} */
  const tests = [
    (name) => wordsOf(name).find((word) => !TITLES.has(word)) === part,
    (name) => ` ${wordsOf(name).join(" ")} `.includes(` ${part} `),
  ];
  const bare = bareWords(typed);
  if (bare) {
    tests.push(
      (name) => wordsOf(bareWords(name)).find((word) => !TITLES.has(word)) === bare,
      (name) => ` ${bareWords(name)} `.includes(` ${bare} `),
    );
  }
  for (const fits of part ? tests : []) {
    const all = charactersCalled(characters, fits);
    const playing = all.filter(({ retired }) => !retired);
    const found = playing.length ? playing : all;
    if (found.length === 1) return found[0].id;
    if (!found.length) continue;
    const names = found.slice(0, 8).map(({ name }) => name);
    throw new Unchecked(
      "ambiguous-name",
      `“${typed}” could be ${names.join(", ")}. Give more of the name.`,
    );
  }
  throw new Unchecked("unknown-character", `No character is called “${typed}”.`);
}
