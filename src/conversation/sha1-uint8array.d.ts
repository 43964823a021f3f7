// The package has types only for `import`, and this project compiles to CommonJS.
declare module "sha1-uint8array" {
  interface Hash {
    update(bytes: Uint8Array): Hash;
    digest(encoding: "hex"): string;
  }
  export function createHash(algorithm: "sha1"): Hash;
}
