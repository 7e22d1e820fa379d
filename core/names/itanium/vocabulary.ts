// The ABI's codes for what a mangled name does not spell out.

const pairs = (table: string): [string, string][] =>
  table.split(/;\s+/).map((entry) => [entry.slice(0, entry.indexOf(" ")), entry.slice(entry.indexOf(" ") + 1)]);

const COMMON_TYPES = pairs(`v void; w wchar_t; b bool; c char; a signed char; h unsigned char; s short;
  t unsigned short; i int; j unsigned int; l long; m unsigned long; x long long; y unsigned long long; n __int128;
  o unsigned __int128; f float; d double; e long double; Dh half`);

export const BUILTIN_TYPES = new Map([
  ...COMMON_TYPES,
  ...pairs(`g __float128; z ...; Dd decimal64; De decimal128; Df decimal32; Di char32_t; Ds char16_t; Du char8_t;
    Da auto; Dc decltype(auto); Dn std::nullptr_t`),
]);

/** Words that people search for, but that appear only in demangled text. A set of them is a mask of 31 bits at most. */
export const KEYWORDS = [...COMMON_TYPES.map(([, text]) => text), "_Float16", "std", "const", "lambda", "operator"];

export function keywordBit(text: string): number {
  return KEYWORDS.includes(text) ? 1 << KEYWORDS.indexOf(text) : 0;
}

export const LITERAL_SUFFIXES = new Map([["i", ""], ...pairs("j u; l l; m ul; x ll; y ull")]);

/** Classes of `std`, by the letter after `S`. */
export const ABBREVIATIONS = new Map(pairs("a allocator; b basic_string; s string; i istream; o ostream; d iostream"));

/** What follows a special name's code, and the words that stand for the code. */
export const SPECIAL_TYPES = new Map(pairs("TV vtable for; TT VTT for; TI typeinfo for; TS typeinfo name for"));
export const SPECIAL_OBJECTS = new Map(
  pairs(`TW thread-local wrapper routine for; TH thread-local initialization routine for; GV guard variable for;
    GR reference temporary for`),
);

/** From the tightest binding to the loosest. */
const LEVELS = [
  "primary",
  "postfix",
  "unary",
  "cast",
  "member",
  "product",
  "sum",
  "shift",
  "spaceship",
  "relation",
  "equality",
  "bit and",
  "bit xor",
  "bit or",
  "and",
  "or",
  "conditional",
  "assignment",
  "comma",
] as const;
type Level = (typeof LEVELS)[number];

export const PRECEDENCE = Object.fromEntries(LEVELS.map((level, index) => [level, index])) as Record<Level, number>;

type Form =
  | "binary"
  | "prefix"
  | "step"
  | "access"
  | "index"
  | "call"
  | "conditional"
  | "new"
  | "delete"
  | "named cast"
  | "of type"
  | "of value";

export interface Operator {
  readonly symbol: string;
  readonly form: Form;
  readonly precedence: number;
}

const operators = (form: Form, level: Level, table: string): [string, Operator][] =>
  pairs(table).map(([code, symbol]) => [code, { symbol, form, precedence: PRECEDENCE[level] }]);

export const OPERATORS = new Map([
  ...operators("step", "postfix", "pp ++; mm --"),
  ...operators("access", "postfix", "dt .; pt ->"),
  ...operators("index", "postfix", "ix []"),
  ...operators("call", "postfix", "cl (); cp ()"),
  ...operators("named cast", "postfix", "cc const_cast; dc dynamic_cast; rc reinterpret_cast; sc static_cast"),
  ...operators("of type", "postfix", "ti typeid"),
  ...operators("of value", "postfix", "te typeid"),
  ...operators("of type", "unary", "st sizeof; at alignof"),
  ...operators("of value", "unary", "sz sizeof; az alignof; nx noexcept"),
  ...operators("prefix", "unary", "ad &; co ~; de *; ng -; nt !; ps +; aw co_await"),
  ...operators("new", "unary", "nw new; na new[]"),
  ...operators("delete", "unary", "dl delete; da delete[]"),
  ...operators("access", "member", "ds .*; pm ->*"),
  ...operators("binary", "product", "ml *; dv /; rm %"),
  ...operators("binary", "sum", "pl +; mi -"),
  ...operators("binary", "shift", "ls <<; rs >>"),
  ...operators("binary", "spaceship", "ss <=>"),
  ...operators("binary", "relation", "lt <; gt >; le <=; ge >="),
  ...operators("binary", "equality", "eq ==; ne !="),
  ...operators("binary", "bit and", "an &"),
  ...operators("binary", "bit xor", "eo ^"),
  ...operators("binary", "bit or", "or |"),
  ...operators("binary", "and", "aa &&"),
  ...operators("binary", "or", "oo ||"),
  ...operators("conditional", "conditional", "qu ?"),
  ...operators("binary", "assignment", "aS =; pL +=; mI -=; mL *=; dV /=; rM %=; aN &=; oR |=; eO ^=; lS <<=; rS >>="),
  ...operators("binary", "comma", "cm ,"),
]);
