// What the table's pages may use of the verifier. They import it as the module `checker.js`.

const SHARED = { canonical, cardName, hex, tagged, utf8, verify };
