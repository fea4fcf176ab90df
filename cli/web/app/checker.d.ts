// The table serves the verifier's scripts as the module `checker.js`. See verifier/shared.js.

declare const checker: typeof SHARED;
export default checker;
