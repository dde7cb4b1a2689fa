// The README as it stands in a published package.

const CLONE_ONLY = /^<!-- clone only -->$.*?^<!-- end of clone only -->$/ms;

/**
 * It imports the package by its published name, and installs it from the registry instead of a clone.
 * @type {(readme: string, ownName: string, name: string) => string}
 */
export function publishedReadme(readme, ownName, name) {
  const install = [
    "```sh",
    `npm install ${name}`,
    "npx --no -- detect-agent --json    # exit 0: an agent. 1: none. 2: an error.",
    "```",
  ];
  // The title and the imports. The same words in a link or a path stay.
  const mentions = new RegExp(`(?<=^# |["'\`])${ownName}(?![\\w-])`, "gm");
  return readme.replace(mentions, name).replace(CLONE_ONLY, install.join("\n"));
}
