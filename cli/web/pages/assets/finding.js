// Dates in the reader's zone, and the search of projections/search.py, for the report and phones.
const Finding = (() => {
  "use strict";
  const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
  const FACES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
  /** @type {Record<string, string>} */
  const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };
  /** @type {Record<string, string>} What Unicode does not take apart. */
  const PLAIN = { ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe", ß: "ss", "’": "'", "‘": "'" };
  const TERM = /\w+ of (?:clubs|diamonds|hearts|spades)|\S+/g;
  const CLOCK = new Intl.DateTimeFormat([], {
    ...{ year: "numeric", month: "short", day: "numeric" },
    ...{ hour: "numeric", minute: "2-digit", timeZoneName: "short" },
  });

  /** @param {string} text */
  const fold = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, "")
      .replace(/[øłđæœß’‘]/g, (letter) => PLAIN[letter])
      .replace(/\s+/g, " ");

  /** What a search reads of an entry: its text, and the names of the cards in it. @param {string} text */
  function words(text) {
    const cards = [...text.matchAll(/(10|[AJQK2-9])([♣♦♥♠])/g)].map(
      ([, rank, suit]) => `${FACES[RANKS.indexOf(rank)]} of ${SUITS[suit]} ${rank}${SUITS[suit][0]}`,
    );
    return fold([text, ...cards].join(" "));
  }

  /** The first and last moment of the days that two date fields hold. @type {(since: string, until: string) => (Date | undefined)[]} */
  const span = (since, until) =>
    [`${since}T00:00:00`, `${until}T23:59:59`]
      .map((moment) => new Date(moment))
      .map((moment) => (moment.getFullYear() > 1000 && moment.getFullYear() < 9999 ? moment : undefined));

  /** A slip's bare date is that day in any zone. @param {string} time */
  const dateOf = (time) => new Date(time.includes("T") ? time : `${time}T00:00`);

  /**
   * A slip counts for when it `happened`, and for the `time` that it was entered.
   * @type {(text: string, since: string, until: string) => (time: string, read: () => string, happened?: string) => boolean}
   */
  function search(text, since, until) {
    const terms = (fold(text).match(TERM) ?? []).map(
      (term) => new RegExp(`(?:^|[^a-z0-9])${term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}`),
    );
    const [first, last] = span(since, until);
    /** @param {string} time */
    const spans = (time) => (!first || dateOf(time) >= first) && (!last || dateOf(time) <= last);
    return (time, read, happened) =>
      (spans(time) || spans(happened || time)) && terms.every((term) => term.test(read()));
  }

  /** A time that never was, but has the right shape, stays as signed. So does a bare date. @param {string} time */
  const when = (time) =>
    Number.isNaN(Date.parse(time)) || !time.includes("T") ? time : CLOCK.format(new Date(time));

  return { words, span, search, when };
})();
