// The runs whose figures can be compared from one release to the next, while the lab grows around them.

import { LOOKALIKE_PAIRS } from "./twins/lookalikes.mjs";

const LATER_AGENTS = ["cecli", "kon", "mimo-code", "nanocode", "neovate", "tau", "wcgw", "zrb"];
const LATER_PAIRS = [...LOOKALIKE_PAIRS, "A CLI's own tests"];

/** @param {import("./scenarios.mjs").Run} run */
export const isInFixedSet = ({ subject, pair }) =>
  !LATER_AGENTS.includes(subject?.name ?? "") && !LATER_PAIRS.includes(pair);
