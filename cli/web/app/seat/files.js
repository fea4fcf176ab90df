// Handing a file to the user.

import { el } from "../look/dom.js";

/** @param {File} file */
export function download(file) {
  const url = URL.createObjectURL(file);
  el("a", { href: url, download: file.name }).click();
  // Safari reads the address only after its question is answered.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
