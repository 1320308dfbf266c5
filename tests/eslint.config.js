import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strict,
  {
    rules: {
      // The type checker knows which names exist.
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      // What people type or paste must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
