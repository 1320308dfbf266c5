// For the type checker: in the site, this folder holds the npm package.
export * from "../../bindings/js/index.js";
