// Every change of her willpower, as her own phone has worked it out from the signed entries.

import { resultOf } from "../../player/results.js";
import { ownStatement } from "../../player/statement.js";
import { holdings } from "./player-pools.js";

/** @param {import("../../player/page.js").Page} page */
export function willpowerStatement(page) {
  const { points, rating } = holdings(page).willpower(page.who);
  const lines = holdings(page)
    .statement(page.who)
    .flatMap((line) => {
      const entry = page.slice.entries.get(line.entry);
      if (!entry) return [];
      const text = [
        entry.seq === page.who ? "The GM wrote your sheet" : resultOf(page, entry)?.told.title,
        entry.type.startsWith("character.") && `with a rating of ${line.rating}`,
        entry.byGmInMyName && "which a GM did in your name",
      ];
      return { ...line, time: entry.time, text: text.filter(Boolean).join(", ") };
    });
  return { title: `Willpower ${points} of ${rating}`, body: ownStatement(page, lines), key: "statement" };
}
