// The abbreviations that images are written with. The input's have field widths fitted to its own counts, which
// renumbering could overflow; these hold any value.

import {
  Abbreviation,
  Block,
  BodyCode,
  Code,
  ConstantCode,
  Encoding,
  MetadataCode,
  ModuleCode,
  TypeCode,
} from "../codes.ts";

/** The bits of an abbreviation id in every block, which leaves room for 12. */
export const ID_WIDTH = 4;

type AbbreviationField = readonly [Encoding, number?];

/** How a record is written. */
export interface RecordShape {
  readonly id: number;
  /** Whether the code and the number of operands are written out. */
  readonly isCounted: boolean;
  /** The bits of each chunk of an operand. */
  readonly width: number;
  /** How many of those hold data. */
  readonly dataWidth: number;
}

export const UNABBREVIATED: RecordShape = { id: Abbreviation.None, isCounted: true, width: 6, dataWidth: 5 };

/** Records of more operands share one place in the table. */
const LONG = 31;

interface Choices {
  /** Pairs of a code and a number of operands: the commonest in real device code. */
  readonly common?: readonly (readonly [number, number])[];
  /** The codes of records that are mostly characters. */
  readonly text?: readonly number[];
  /** Whether it has records of bytes alone, which may be long. */
  readonly hasBytes?: boolean;
  /** A code, and the number of operands before the blob. */
  readonly blob?: readonly [number, number];
}

export class BlockAbbreviations {
  readonly definitions: (readonly AbbreviationField[])[] = [];
  readonly blob: number | undefined;
  /** For operands below 128, and below 256. */
  readonly sevenBits: RecordShape | undefined;
  readonly eightBits: RecordShape | undefined;
  private readonly shapes: RecordShape[] = [UNABBREVIATED];
  private readonly table = new Uint8Array(128 * (LONG + 1));

  constructor({ common = [], text, hasBytes, blob }: Choices) {
    const number: AbbreviationField = [Encoding.Vbr, 6];
    const fixedFields = ([code, count]: readonly [number, number]): AbbreviationField[] => [
      [Encoding.Literal, code],
      ...Array.from({ length: count }, () => number),
    ];
    const array = (encoding: Encoding, width: number): RecordShape => ({
      id: this.define([number, [Encoding.Array], [encoding, width]]),
      isCounted: true,
      width,
      dataWidth: encoding === Encoding.Vbr ? width - 1 : width,
    });
    for (const pair of common) {
      const shape = { id: this.define(fixedFields(pair)), isCounted: false, width: 6, dataWidth: 5 };
      this.table[pair[0] * (LONG + 1) + pair[1]] = this.shapes.push(shape) - 1;
    }
    if (text) this.shapes.push(array(Encoding.Vbr, 8));
    for (const code of text ?? []) this.table.fill(this.shapes.length - 1, code * (LONG + 1), (code + 1) * (LONG + 1));
    this.sevenBits = hasBytes ? array(Encoding.Fixed, 7) : undefined;
    this.eightBits = hasBytes ? array(Encoding.Fixed, 8) : undefined;
    this.blob = blob && this.define([...fixedFields(blob), [Encoding.Blob]]);
  }

  shapeOf(code: number, length: number): RecordShape {
    return code < 128 ? this.shapes[this.table[code * (LONG + 1) + Math.min(length, LONG)]] : UNABBREVIATED;
  }

  private define(fields: readonly AbbreviationField[]): number {
    return Abbreviation.FirstDefined + this.definitions.push(fields) - 1;
  }
}

const CHOICES: Readonly<Record<number, Choices | undefined>> = {
  [Block.Identification]: { text: [Code.Producer] },
  [Block.Module]: { text: [ModuleCode.Triple, ModuleCode.Layout, ModuleCode.Assembly, ModuleCode.SourceName] },
  [Block.Types]: { text: [TypeCode.Name] },
  [Block.AttributeGroups]: { text: [Code.AttributeGroup] },
  [Block.Kinds]: { text: [Code.Kind] },
  [Block.Names]: { text: [Code.ValueName, Code.BlockName] },
  [Block.StringTable]: { blob: [Code.StringTable, 0] },
  [Block.Constants]: {
    common: [
      [ConstantCode.SetType, 1],
      [ConstantCode.Null, 0],
      [ConstantCode.Integer, 1],
    ],
    hasBytes: true,
  },
  [Block.Metadata]: {
    common: [
      [MetadataCode.Value, 2],
      [MetadataCode.Tuple, 1],
      [MetadataCode.Tuple, 2],
      [MetadataCode.Tuple, 3],
      [MetadataCode.DistinctTuple, 2],
      [MetadataCode.DistinctTuple, 3],
      [MetadataCode.Location, 8],
    ],
    text: [MetadataCode.ListName],
    blob: [MetadataCode.Strings, 2],
  },
  [Block.Function]: {
    common: [
      [BodyCode.Cast, 3],
      [BodyCode.Load, 4],
      [BodyCode.Store, 4],
      [BodyCode.Alloca, 4],
      [BodyCode.Call, 6],
      [BodyCode.Gep, 4],
      [BodyCode.Gep, 5],
      [BodyCode.Compare, 3],
      [BodyCode.Binary, 4],
      [BodyCode.Branch, 1],
      [BodyCode.Location, 7],
      [BodyCode.ShortDebugValue, 4],
    ],
  },
};

/** By block id. */
export const ABBREVIATIONS = Array.from(
  { length: Block.SyncScopes + 1 },
  (_, block) => new BlockAbbreviations(CHOICES[block] ?? {}),
);

/** These blocks come many times, so the information block defines their abbreviations once. */
export const REPEATED_BLOCKS: readonly Block[] = [Block.Constants, Block.Metadata, Block.Function, Block.Names];
