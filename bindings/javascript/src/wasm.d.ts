// scripts/build.js replaces such an import with the code that reads or decodes the file.
declare module "*.wasm" {
  export default function loadBytes(): BufferSource;
}
