export { groupDetails, symbolDetails, usesOfSymbol } from "./symbol-details.ts";
export { imageContents, imageDetails, imageProperties, symbolTable } from "./image-details.ts";
export { moduleDetails } from "./module-details.ts";
