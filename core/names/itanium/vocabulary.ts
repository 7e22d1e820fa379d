// The ABI's codes for what a mangled name does not spell out.

import { type Node, word } from "./tree.ts";

const pairs = (table: string): [string, string][] =>
  table.split(/;\s+/).map((entry) => [entry.slice(0, entry.indexOf(" ")), entry.slice(entry.indexOf(" ") + 1)]);

const COMMON_TYPES = pairs(`v void; w wchar_t; b bool; c char; a signed char; h unsigned char; s short;
  t unsigned short; i int; j unsigned int; l long; m unsigned long; x long long; y unsigned long long; n __int128;
  o unsigned __int128; f float; d double; e long double; Dh half`);

const RARE_TYPES = pairs(`g __float128; z ...; Dd decimal64; De decimal128; Df decimal32; Di char32_t; Ds char16_t;
  Du char8_t; Da auto; Dc decltype(auto); Dn std::nullptr_t`);

/** Words that people search for, but that appear only in demangled text. A set of them is a mask of 31 bits at most. */
export const KEYWORDS = [...COMMON_TYPES.map(([, text]) => text), "_Float16", "std", "const", "lambda", "operator"];

export function keywordBit(text: string): number {
  return KEYWORDS.includes(text) ? 1 << KEYWORDS.indexOf(text) : 0;
}

export const BUILTIN_TYPES = new Map(
  [...COMMON_TYPES, ...RARE_TYPES].map(([code, text]) => [code, { node: word(text), bit: keywordBit(text) }]),
);

export const LITERAL_SUFFIXES = new Map([["i", ""], ...pairs("j u; l l; m ul; x ll; y ull")]);

export const STD = word("std");
const inStd = (name: string): Node => ({ kind: "scoped", scope: STD, name: word(name) });
const STD_CLASSES = new Map(pairs("a allocator; b basic_string; s string; i istream; o ostream; d iostream"));

/** The classes of `std` that have a substitution of their own, by the letter after `S`. */
export const ABBREVIATED = new Map([...STD_CLASSES].map(([letter, name]) => [letter, inStd(name)]));

/** A constructor is named after its class, never after a typedef such as `std::string`. */
export const SPELLED_OUT = new Map(
  ["s", "i", "o", "d"].map((letter): [Node, Node] => {
    const args = ["char", "std::char_traits<char>", ...(letter === "s" ? ["std::allocator<char>"] : [])].map(word);
    return [ABBREVIATED.get(letter)!, { kind: "template", name: inStd(`basic_${STD_CLASSES.get(letter)}`), args }];
  }),
);

/** What follows a special name's code, and the words that stand for the code. */
export const SPECIAL_TYPES = new Map(pairs("TV vtable for; TT VTT for; TI typeinfo for; TS typeinfo name for"));
export const SPECIAL_OBJECTS = new Map(
  pairs(`TW thread-local wrapper routine for; TH thread-local initialization routine for; GV guard variable for;
    GR reference temporary for`),
);

/** From the tightest binding to the loosest, each with its operators by the form in which they are written. */
const LEVELS = {
  primary: {},
  postfix: {
    step: "pp ++; mm --",
    access: "dt .; pt ->",
    index: "ix []",
    call: "cl (); cp ()",
    "named cast": "cc const_cast; dc dynamic_cast; rc reinterpret_cast; sc static_cast",
    "of type": "ti typeid",
    "of value": "te typeid",
  },
  unary: {
    "of type": "st sizeof; at alignof",
    "of value": "sz sizeof; az alignof; nx noexcept",
    prefix: "ad &; co ~; de *; ng -; nt !; ps +; aw co_await",
    new: "nw new; na new[]",
    delete: "dl delete; da delete[]",
  },
  cast: {},
  member: { access: "ds .*; pm ->*" },
  product: { binary: "ml *; dv /; rm %" },
  sum: { binary: "pl +; mi -" },
  shift: { binary: "ls <<; rs >>" },
  spaceship: { binary: "ss <=>" },
  relation: { binary: "lt <; gt >; le <=; ge >=" },
  equality: { binary: "eq ==; ne !=" },
  "bit and": { binary: "an &" },
  "bit xor": { binary: "eo ^" },
  "bit or": { binary: "or |" },
  and: { binary: "aa &&" },
  or: { binary: "oo ||" },
  conditional: { conditional: "qu ?" },
  assignment: { binary: "aS =; pL +=; mI -=; mL *=; dV /=; rM %=; aN &=; oR |=; eO ^=; lS <<=; rS >>=" },
  comma: { binary: "cm ," },
};

type Level = keyof typeof LEVELS;
type Form = { [Each in Level]: keyof (typeof LEVELS)[Each] }[Level];

export const PRECEDENCE = Object.fromEntries(Object.keys(LEVELS).map((key, i) => [key, i])) as Record<Level, number>;

export interface Operator {
  readonly symbol: string;
  readonly form: Form;
  readonly precedence: number;
}

export const OPERATORS = new Map<string, Operator>();
for (const [precedence, forms] of Object.values(LEVELS).entries()) {
  for (const [form, table] of Object.entries(forms) as [Form, string][])
    for (const [code, symbol] of pairs(table)) OPERATORS.set(code, { symbol, form, precedence });
}
