// Paths are from the root of the checkout, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // The user's text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  // The page's files are joined into one script, and name what they share in `global` and `exported` comments.
  { files: ["solver/runtime/src/tools/page/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["examples/web/site/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/targets/*.mjs"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["tests/web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
