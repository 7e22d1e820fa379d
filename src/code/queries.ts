export { codePiece, codeTitle, lineOfPlace } from "./pieces.ts";
export { symbolInCode } from "./tokens.ts";
