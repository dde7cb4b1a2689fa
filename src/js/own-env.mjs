/** In a build for the web, Vite replaces `process.env` with `{}` unless `process` is a local name. */
export function ownEnv() {
  const { process } = globalThis;
  return process?.env;
}
