import type { Plugin } from "vite";

/** The page can reach no other host, so the user's files cannot leave it. */
const POLICY = [
  "default-src 'none'",
  // Graphviz is WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  // CodeMirror, Cytoscape and React Aria add style elements. Those cannot load anything that the rest forbids.
  "style-src 'self' 'unsafe-inline'",
  // CodeMirror's marks of a mistake are data URLs.
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** In the page itself, since a static host sends no headers of ours. The development server needs inline scripts. */
export const contentPolicy: Plugin = {
  name: "content-policy",
  apply: "build",
  transformIndexHtml: () => [
    { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
  ],
};
