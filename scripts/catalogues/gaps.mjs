// Compares the catalogues with the registry.

import { markdownTable } from "../markdown.mjs";

/** @typedef {import("./catalogues.mjs").Catalogue} Catalogue */
/** @typedef {{ id: string, name: string, productName?: string, aliases?: string[] }} Agent */
/** @typedef {{ ids: string[], reason: string }} Exception */

/** @param {string} name */
const fold = (name) => name.toLowerCase().replace(/[ _]/g, "-");

/**
 * @param {Catalogue[]} catalogues
 * @param {Agent[]} agents
 * @param {Exception[]} exceptions
 */
export function findGaps(catalogues, agents, exceptions) {
  const names = agents.flatMap(({ id, name, productName = name, aliases = [] }) => [
    id,
    name,
    productName,
    ...aliases,
  ]);
  const known = new Set(names.map(fold));
  const excepted = exceptions.flatMap(({ ids }) => ids);

  const results = catalogues.map(({ title, products }) => {
    // A catalogue that has changed its form would otherwise look fully known.
    if (products.length === 0) throw new Error(`${title} lists no agent`);
    const unknown = products.filter(({ id, name = id }) => !known.has(fold(id)) && !known.has(fold(name)));
    return { title, products, unknown, missing: unknown.filter(({ id }) => !excepted.includes(id)) };
  });
  const needed = results.flatMap(({ unknown }) => unknown.map(({ id }) => id));
  return { results, needless: excepted.filter((id) => !needed.includes(id)) };
}

/** @param {ReturnType<typeof findGaps>} gaps */
export function formatGaps({ results, needless }) {
  const totals = results.map(({ title, products, unknown, missing }) => [
    title,
    `${products.length - unknown.length} of ${products.length}`,
    `${unknown.length - missing.length}`,
    `${missing.length}`,
  ]);
  const rows = results.flatMap(({ title, missing }) =>
    missing.map(({ id, name = "", clue = "" }) => [id, name, title, clue]),
  );
  return [
    markdownTable([["Catalogue", "Known", "Exceptions", "Missing"], ...totals]),
    rows.length > 0 && markdownTable([["Missing", "Name", "Catalogue", "Known there by"], ...rows]),
    needless.length > 0 && `Exceptions that are no longer needed: ${needless.join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
