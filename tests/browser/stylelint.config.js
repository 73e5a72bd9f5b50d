// Holds the stylesheets to the browsers in `.browserslistrc`.

import browserslist from "browserslist";

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    // MDN's data covers properties, functions, units, selectors and at-rules.
    "plugin/browser-compat": [
      true,
      { browserslist: browserslist(), allow: { prefix: true, partialImplementation: true } },
    ],
    // Can I Use adds syntax and values, such as nesting and subgrid. The rule above checks the ignored ones.
    "plugin/no-unsupported-browser-features": [
      true,
      { ignorePartialSupport: true, ignore: ["css-media-scripting", "css-overscroll-behavior"] },
    ],
    // Both plugins miss these two.
    "property-disallowed-list": [[/^mask/], { message: "Chrome before 120 knows only -webkit-mask, which all browsers accept." }],
    "declaration-property-value-disallowed-list": [{ "/^overflow/": ["clip"] }, { message: "Safari before 16 has no overflow: clip." }],
  },
};
