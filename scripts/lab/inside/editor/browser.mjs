// Keeps the editor open in a browser, and allows what its agent asks for. Usage: browser.mjs URL
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { BROWSERS, EDITOR_DONE } from "../paths.mjs";
import { until, untilServed } from "../wait.mjs";

const url = process.argv[2];
const program = `${process.env.PATH}`
  .split(":")
  .map((folder) => `${folder}/playwright-core`)
  .find(existsSync);
if (!program) throw new Error("playwright-core is not on PATH");

const { chromium } = createRequire(realpathSync(program))("playwright-core");
const browser = await chromium.launch({ executablePath: BROWSERS.find(existsSync), args: ["--disable-gpu"] });
const page = await browser.newPage();
await untilServed(url);
await page.goto(url, { timeout: 90_000 });

const allow = page.getByRole("button", { name: /^Allow/ }).first();
await until(async () => {
  await page.waitForTimeout(1000);
  // Not `click()`: the page for managing models may cover the button.
  if (await allow.isVisible()) await allow.dispatchEvent("click", {}, { timeout: 2000 }).catch(console.error);
  return existsSync(EDITOR_DONE);
}, 180);
await page.screenshot({ path: `${process.env.HOME}/editor.png` });
await browser.close();
