// The entry for a bundler that builds for Node, and so can take a static import of a built-in module.

import nodeModule from "node:module";
import { lendNodeModule } from "./built-ins.mjs";

lendNodeModule(nodeModule);

export * from "./index.mjs";
