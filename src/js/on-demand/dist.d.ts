// The files that `load-from-disk.mjs` requires exist only in dist/.
declare module "*.cjs";
