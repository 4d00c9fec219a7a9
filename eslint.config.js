import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/", "test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["crates/web/**/*.js", "crates/server/operator-page/*.js"],
    ignores: ["crates/web/page/sw.js"],
    languageOptions: { globals: globals.browser },
  },
  // The syntax that it keeps to has no `catch` without a name.
  { files: ["crates/web/page/boot.js"], rules: { "no-unused-vars": ["error", { caughtErrorsIgnorePattern: "^_$" }] } },
  { files: ["crates/web/page/sw.js"], languageOptions: { globals: globals.serviceworker } },
  // Tests and scripts run in Node and hand functions to a page.
  { ignores: ["crates/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  // The drivers export functions with these names, and the browser's globals would hide a missing import.
  { files: ["tests/**"], rules: { "no-restricted-globals": ["error", "open", "screen", "stop", "close", "name", "top"] } },
];
