// What `asPerson()` and `asAgent()` promise. `testing.test.mjs` tries them under other test runners.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { asAgent, asPerson } from "agent-cli-detector/testing";
import { readCases } from "../scripts/corpus.mjs";
import { DOES_NOT_APPLY } from "../scripts/no-skips.mjs";
import { file, folder, line, POSIX, run, under } from "./helpers.mjs";
import { project } from "./project.mjs";
import { waitUntil, withPrograms } from "./scenes.mjs";

const PRELUDE = `import assert from "node:assert/strict";
  import * as main from "agent-cli-detector";
  import * as entry from "agent-cli-detector/env";
  import { asAgent, asPerson } from "agent-cli-detector/testing";
  // A failed check can leave a prompt waiting. The limit only ends such a hang.
  setTimeout(() => process.exit(1), 120_000).unref();
  const both = (ask) => [main, entry].map(ask);
  const variables = () => ({ ...process.env });`;

const CLAUDE = { CLAUDECODE: "1", CLAUDE_CODE_ENTRYPOINT: "sdk-cli", CLAUDE_CODE_SESSION_ID: "real" };

/** Runs assertions in a process of their own, below an agent. `wrap` can put the command into a shell line. */
async function passes(source, { env = CLAUDE, wrap = (command) => command, ...options } = {}) {
  const home = project();
  const path = file("check.mjs", `${PRELUDE}\n${source}\nconsole.log("all held");`, home);
  const command = ["sh", "-c", wrap(line([process.execPath, path]))];
  const { code, stdout, stderr } = await run(under(["codex"], command), { home, env, ...options });
  assert.ok(code === 0 && stdout.includes("all held"), stdout + stderr);
  return stdout + stderr;
}

describe("in each of the corpus's environments", POSIX, () => {
  const environments = JSON.stringify(readCases().map(({ name, snapshot }) => [name, snapshot.env ?? {}]));
  const inEach = (check) => `const ids = main.defaultAgents.map(({ id }) => id);
    for (const [index, [name, env]] of ${environments}.entries()) {
      for (const key in process.env) delete process.env[key];
      Object.assign(process.env, env);
      ${check}
      assert.deepEqual(variables(), env, name);
    }`;

  test("asPerson gives a person", () =>
    passes(
      inEach(`const undo = asPerson();
        const answers = both((api) => [api.detectAgent(), api.mayBeAgent(), api.canPrompt()]);
        assert.deepEqual(answers, both(() => [{ detected: false }, false, true]), name + JSON.stringify(answers));
        undo();`),
    ));

  test("asAgent gives that agent, and nothing of the real one", () =>
    passes(
      inEach(`for (const id of ["codex", "claude-code", "my-bot", ids[index % ids.length]]) {
          const undo = asAgent(id);
          for (const { agent, confidence, ...rest } of both((api) => api.detectAgent()))
            assert.deepEqual([agent.id, agent.sessionId, agent.version, rest], [id, undefined, undefined, { detected: true }], name + " " + id);
          undo();
        }`),
    ));
});

describe("options", POSIX, () => {
  test("every agent can have a doubt, and its session if it has any", () =>
    passes(`for (const { id, sessionEnv } of [...main.defaultAgents, { id: "my-bot" }]) {
      const sessionId = sessionEnv?.length ? "session 1" : undefined;
      for (const unsure of [undefined, true, "detached"]) {
        const undo = asAgent(id, { sessionId, unsure });
        const doubt = unsure && { id: id === "my-bot" ? "unknown" : id, reason: unsure === true ? "shared-terminal" : unsure };
        for (const result of both((api) => api.detectAgent()))
          assert.deepEqual([result.agent.id, result.agent.sessionId, result.unsure, result.ambiguous], [id, sessionId, doubt, undefined]);
        undo();
      }
    }`));

  test("a guard stops a person who is in doubt, and a prompt still asks them", () =>
    passes(`asPerson({ unsure: "weak-sign" });
      const result = { detected: false, unsure: { id: "unknown", reason: "weak-sign" } };
      assert.deepEqual(both((api) => [api.detectAgent(), api.mayBeAgent(), api.canPrompt()]), both(() => [result, true, true]));`));

  test("a wrong one is refused by name, and changes nothing", () => {
    const before = [{ ...process.env }, process.stdout.isTTY];
    for (const [call, message] of [
      ...[undefined, "", "none", "two words", 1].map((id) => [() => asAgent(id), /^TypeError: id: expected/]),
      [() => asAgent("claud"), /^TypeError: id: "claud" is not listed. Write "claude-code", or pass/],
      ...["codx", "codexx", "kodex", "cdoex"].map((id) => [() => asAgent(id), /Write "codex"/]),
      [() => asAgent("codex", { unlisted: true }), /^TypeError: unlisted: codex is a listed/],
      [() => asAgent("codex", { session: "s" }), /^TypeError: session: no such option/],
      [() => asAgent("codex", "s"), /^TypeError: options: /],
      ...["", "off", "a\nb", 1].map((sessionId) => [() => asAgent("codex", { sessionId }), /: sessionId: /]),
      [() => asAgent("aider", { sessionId: "s" }), /^TypeError: sessionId: aider is not known to/],
      [() => asPerson({ unsure: "maybe" }), /^TypeError: unsure: .*detached/],
    ])
      assert.throws(call, message);
    assert.deepEqual([{ ...process.env }, process.stdout.isTTY], before);
  });

  test("an id that is unlisted on purpose is taken", () =>
    passes(`for (const [id, options] of [["acme"], ["bot"], ["claud", { unlisted: true }]]) {
      asAgent(id, options);
      assert.deepEqual(main.detectAgent().agent, { id, name: id, unlisted: true });
    }`));
});

describe("pretences that overlap", POSIX, () => {
  test("end in any order, and the newest in force gives the answer", () =>
    passes(
      `const orders = (rest) => rest.length ? rest.flatMap((it) => orders(rest.filter((other) => other !== it)).map((order) => [it, ...order])) : [[]];
      const state = () => [variables(), process.stdin.isTTY, process.stdout.isTTY, main.detectAgent()];
      const before = state();
      const ids = [undefined, "codex", undefined, "gemini"];
      for (const order of orders([0, 1, 2, 3])) {
        const undos = ids.map((id) => (id ? asAgent(id, { sessionId: id }) : asPerson()));
        for (const [step, index] of order.slice(0, -1).entries()) {
          undos[index]();
          undos[index]();
          const id = ids[Math.max(...order.slice(step + 1))];
          for (const api of [main, entry]) {
            const { agent } = api.detectAgent();
            assert.deepEqual([agent?.id, agent?.sessionId, api.mayBeAgent(), api.canPrompt()], [id, id, !!id, !id], order.join());
          }
        }
        undos[order.at(-1)]();
        assert.deepEqual(state(), before, order.join());
      }`,
      { env: { ...CLAUDE, CI: "true", TERM: "dumb" } },
    ));

  test("keep what the test itself has set between them", () =>
    passes(`asPerson();
      process.env.CI = "true";
      process.env.AI_AGENT = "amp";
      asAgent("codex")();
      assert.deepEqual([process.env.CI, main.detectAgent().agent.id], ["true", "amp"]);`));
});

test("a pretence reaches the children that inherit the variables, and no others", POSIX, () =>
  passes(`import { spawnSync } from "node:child_process";
    const ask = (env) => spawnSync(process.execPath, ["-p", 'require("agent-cli-detector").detectAgent().agent?.id'], { env }).stdout.toString();
    asAgent("amp");
    assert.deepEqual([ask(), ask({ ...process.env, MORE: "1" }), ask({})], ["amp\\n", "amp\\n", "codex\\n"]);`),
);

describe("the fingerprint's cache", POSIX, () => {
  const ASK = `const ask = (options) => main.fingerprint({ session: "s", ...options });`;

  test("keeps no pretended agent, and shows a pretence no real one", () =>
    passes(
      `${ASK}
      let undo = asAgent("amp");
      assert.equal(ask().id, "amp");
      undo();
      process.env.DETECT_AGENT_PROCESSES = "off";
      assert.equal(ask().id, null);
      delete process.env.DETECT_AGENT_PROCESSES;
      assert.equal(ask().id, "codex");
      undo = asPerson();
      assert.equal(ask().id, null);
      undo();
      assert.deepEqual([ask().id, ask().cached], ["codex", true]);`,
      { env: { DETECT_AGENT_HOME: folder() } },
    ));

  test("keeps the answers for custom agents apart", () =>
    passes(
      `${ASK}
      for (const id of ["acme", "amp"]) {
        const agents = [{ id, name: "Made up", env: [{ name: "HOME" }] }];
        assert.deepEqual([ask({ agents }).id, ask({ agents }).cached, ask().id], [id, true, null]);
      }`,
      { env: { DETECT_AGENT_PROCESSES: "off" } },
    ));
});

const STREAMS = {
  pipes: [(command) => `echo real | ${command} 2>&1 | cat`, POSIX],
  files: [(command) => command, POSIX],
  "/dev/null": [(command) => `${command} </dev/null`, POSIX],
  "a terminal": [(command) => line(["script", "-qec", command, "/dev/null"]), withPrograms()],
};

for (const [streams, [wrap, options]] of Object.entries(STREAMS)) {
  describe(`the pretended terminal, on ${streams}`, options, () => {
    const [major, minor] = process.versions.node.split(".").map(Number);
    const hasClack = major > 20 || (major === 20 && minor >= 12);

    test("works with @inquirer/prompts, ora and readline, twice over", async () => {
      const output = await passes(
        `import { createInterface } from "node:readline/promises";
        import { input, select } from "@inquirer/prompts";
        import ora from "ora";
        for (const name of ["Ada", "Grace"]) {
          const person = asPerson();
          const spinner = ora("Loading").start();
          assert.ok(spinner.isSpinning);
          spinner.succeed("Loaded");
          const named = input({ message: "Name?" });
          person.type(name + "\\r");
          assert.equal(await named, name);
          const chosen = select({ message: "Which?", choices: ["first", "second"] });
          person.type("\\x1b[B\\r");
          assert.equal(await chosen, "second");
          const terminal = createInterface(process.stdin, process.stdout);
          person.type("yes\\r");
          assert.equal(await terminal.question("Sure? "), "yes");
          terminal.close();
          person();
        }`,
        { wrap, env: { ...CLAUDE, CI: "true", TERM: "dumb" } },
      );
      assert.match(output, /Loading.*Loaded/s);
      assert.match(output, /Name\?.*Which\?.*Sure\?/s);
    });

    test("works with @clack/prompts", hasClack ? {} : { skip: DOES_NOT_APPLY }, () =>
      passes(
        `import { confirm, isCancel, spinner, text } from "@clack/prompts";
        const person = asPerson();
        const answer = (prompt, keys) => (person.type(keys), prompt);
        assert.equal(await answer(text({ message: "Name?" }), "Ada\\r"), "Ada");
        assert.equal(await answer(confirm({ message: "Sure?" }), "n"), false);
        assert.ok(isCancel(await answer(text({ message: "More?" }), "\\x03")));
        const progress = spinner();
        progress.start("Loading");
        progress.stop("Loaded");
        person();`,
        { wrap },
      ),
    );

    test("leaves the streams as they were", () =>
      passes(
        `import { createInterface } from "node:readline";
        const state = () => [process.stdin, process.stdout, process.stderr].map((stream) => [
          ...["isTTY", "isRaw", "columns", "setRawMode", "clearLine", "on", "readableFlowing"].map((key) => stream[key]),
          ["data", "keypress", "newListener"].map((event) => stream.listenerCount(event)),
        ]);
        const before = state();
        const person = asPerson();
        const { stdin, stdout, stderr } = process;
        assert.equal(stdin.setRawMode(true).isRaw, true);
        for (const stream of [stdout, stderr]) {
          stream.clearLine(0);
          stream.cursorTo(0);
          assert.deepEqual([stream.getWindowSize(), typeof stream.hasColors()], [[80, 24], "boolean"]);
        }
        // It is never closed, as in a test that fails half-way.
        createInterface(stdin, stdout);
        person();
        assert.deepEqual(state(), before);`,
        { wrap },
      ));
  });
}

describe("the real input", POSIX, () => {
  const PROMPT = `const person = asPerson();
    person.type("typed");
    assert.equal(String(await new Promise((resolve) => process.stdin.once("data", resolve))), "typed");
    person();`;
  // The input comes only once the program is about to wait for it, or has ended.
  const wrap = (command) =>
    `{ ${waitUntil("[ -e waiting ]")}; sleep 0.2; echo real; } | { ${command}; status=$?; : >waiting; exit $status; }`;
  const WAIT = `import fs from "node:fs"; fs.writeFileSync("waiting", "");`;

  test("can be read at once after the undo", async () => {
    for (const pretence of ["asPerson()();", PROMPT])
      await passes(`${pretence} ${WAIT} assert.equal(fs.readFileSync(0, "utf8"), "real\\n");`, { wrap });
  });

  test("can be read as a stream after the undo", async () => {
    const source = `${PROMPT} ${WAIT} assert.equal((await process.stdin.toArray()).join(""), "real\\n");`;
    await passes(source, { wrap });
    await passes(source, { input: "real\n" });
  });
});
