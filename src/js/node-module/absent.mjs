// `#node-module` in a bundle that need not be for Node.

export default () => undefined;
