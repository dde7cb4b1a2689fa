// `#node-module` in a bundle for Node. Before 20.16, only that module leads to the other built-in ones.
// It is loaded on first use, because Node warns of it while it builds a start-up snapshot.

module.exports = () => {
  try {
    return require("node:module");
  } catch {
    // A bundle that is an ES module has no `require`, but its bundler has followed this one.
    return require("./imported.mjs").nodeModule;
  }
};
