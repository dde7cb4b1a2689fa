// Some detectors take no input and read the live process. This shows them a snapshot instead.

import fs from "node:fs";
import { mock } from "node:test";
import tty from "node:tty";

/**
 * Runs `detect` with the snapshot's variables, files, terminal and pids in place of the real ones.
 * Calls must not overlap.
 * @template T
 * @param {import("../corpus.mjs").Snapshot & { gonePids?: string[] }} snapshot
 * @param {() => T | Promise<T>} detect
 * @returns {Promise<T>}
 */
export async function staged(snapshot, detect) {
  const real = { env: { ...process.env }, isTTY: process.stdout.isTTY };
  /** @param {number} descriptor */
  const isTerminal = (descriptor) => (descriptor === 0 ? snapshot.stdinTty : snapshot.stdoutTty) ?? false;
  const gonePids = (snapshot.gonePids ?? []).map((name) => Number(snapshot.env[name]));
  replaceEnv(snapshot.env);
  process.stdout.isTTY = isTerminal(1);
  mock.method(tty, "isatty", isTerminal);
  mock.method(fs, "fstatSync", (/** @type {number} */ descriptor) => ({
    isCharacterDevice: () => isTerminal(descriptor),
  }));
  mock.method(fs.promises, "access", async (/** @type {string} */ path) => {
    if (!snapshot.files?.includes(path)) throw new Error(`${path} is not in the snapshot`);
  });
  mock.method(process, "kill", (/** @type {number} */ pid) => {
    if (gonePids.includes(pid)) throw Object.assign(new Error("no such process"), { code: "ESRCH" });
    return true;
  });
  try {
    return await detect();
  } finally {
    mock.reset();
    replaceEnv(real.env);
    process.stdout.isTTY = real.isTTY;
  }
}

/**
 * In place, because a detector may have kept a reference to `process.env` when it loaded.
 * @param {NodeJS.ProcessEnv} env
 */
function replaceEnv(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
}
