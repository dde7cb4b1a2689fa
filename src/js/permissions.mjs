/**
 * Deno stops and prompts for what it has not been granted, so everything that needs a permission asks here first.
 * @param {{ name: string, path?: string, variable?: string }} permission
 */
export const isPermitted = (permission) =>
  !process.versions?.deno || globalThis.Deno?.permissions.querySync(permission).state === "granted";
