// scripts/build.js replaces such an import with the code that loads the file on each platform.
declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
