// The rules word their errors for the command line. Here the next step is one on the console.

import { FOR_A_TERMINAL, plain } from "../look/messages.js";
import { gm } from "./gm.js";

const SETTLED = "Someone has settled it already. The log shows how.";

/** @type {Record<string, string>} */
const ADVICE = {
  "no-session": "Open the night first.",
  "not-asked": SETTLED,
  "not-waiting": SETTLED,
  "seat-taken": "First dismiss the phone, from the character’s place.",
  "name-taken": "Choose another name.",
  retired: "Bring the character back first, under Players.",
  "unknown-character": "Add the character first, under Players.",
  "not-text": "Save it as CSV in UTF-8, or pick its code page under “Accents look wrong?”.",
};

/** @param {any} error */
export function worded({ code, message }) {
  const advice = gm.game.advice?.[code] ?? ADVICE[code];
  const words = FOR_A_TERMINAL.test(message) ? [plain(message), advice] : [message];
  return words.filter(Boolean).join(" ") || message;
}
