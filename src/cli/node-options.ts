/**
 * A run is so short that Node 20 spends as long on optimizing as on the work. With less to compile, a large split takes
 * a sixth less processor time. Later releases have another compiler, and may refuse these options.
 */
export const NODE_OPTIONS = process.version.startsWith("v20.")
  ? ["--max-inlined-bytecode-size-cumulative=100", "--no-turbo-loop-peeling"]
  : [];
