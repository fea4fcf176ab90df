const { configs } = require("@eslint/js");
const { browser } = require("globals");

module.exports = [
  configs.recommended,
  {
    languageOptions: { ecmaVersion: 2023, sourceType: "script" },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-new-func": "error",
      // A page's scripts share one scope, which ESLint sees a file at a time. tsc sees all of it.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  {
    files: ["cli/web/app/**"],
    languageOptions: { sourceType: "module", globals: browser },
    // Here it is tsc that would let a module use the verifier's names without importing them.
    rules: { "no-undef": "error", "no-unused-vars": "error" },
  },
];
