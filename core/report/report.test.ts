import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { BASE, NEXT } from "../../e2e/fixtures/builds.ts";
import { textFile } from "../../e2e/fixtures/files/recorded.ts";
import { SHIPPED } from "../../e2e/fixtures/shipped/recorded.ts";
import { changesBetween } from "../explain/changes/changes.ts";
import { cutting, leavingOut, NO_WHAT_IF } from "../explain/compare/what-if.ts";
import { causesOf, kernelsByFeature } from "../explain/requirements/causes.ts";
import { openFiles } from "../files/open.ts";
import { encodeName } from "../module/name-bytes.ts";
import { sizesOf } from "../size/sizes.ts";
import { defaultSettings, TOOLS } from "../split/tools.ts";
import { reportedChanges } from "../views/changes-report.ts";
import { filesOfSplit } from "../views/downloads.ts";
import * as queries from "../views/queries.ts";
import { reportOf } from "../views/report.ts";
import { sessionsOf } from "../views/session.ts";
import { blockOf } from "./block.ts";
import { openCodeOrReport } from "./open.ts";
import { reportHtml } from "./page.ts";
import { savedBuild } from "./save.ts";

const PAGE = '<!doctype html><meta name="generator" content="Splitscope report"><!--builds--><!--/builds-->';
const onDisk = (path) => ({ path, bytes: new Uint8Array(readFileSync(path)) });
const filesIn = (folder, ending) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(ending) ? `${folder}/${name}` : []));
const shipped = (path) => ({ path, bytes: SHIPPED[path] });
const requestOf = (changes = {}, whatIf = NO_WHAT_IF) => ({
  settings: { ...defaultSettings(changes.tool), ...changes },
  whatIf,
});
const htmlOf = (session) => reportHtml(PAGE, [blockOf("head", savedBuild(session, { name: "build" }))]);

function reopened(session) {
  const { opened, findShipped, sent } = openCodeOrReport([textFile("report.html", htmlOf(session))]);
  return { sent, sessionFor: sessionsOf(opened, sent.showsFinished, "", findShipped) };
}

/** What the views and commands show, less the text of quoted instructions and the names of files to download. */
function shownBy(session) {
  const { split, module } = session;
  const symbols = [...module.symbols.keys()].slice(0, 40);
  const images = [...split.images.keys()].slice(0, 4);
  const answers = {
    report: reportOf(split),
    sizes: sizesOf(split),
    build: queries.build(session),
    outcome: queries.outcome(session),
    findings: queries.findings(session, 100),
    duplicates: queries.duplicates(session, undefined, 100),
    advice: [queries.worthDoing(session), queries.flagAdvice(session), queries.moduleDetails(session)],
    causes: [...kernelsByFeature(split).keys()].map((feature) => causesOf(split, feature)),
    tables: ["family", "kernel", "source", "directory", "image"].map((by) => queries.sizeCsv(session, by)),
    lanes: queries.lanes(session, 6),
    why: queries.why(session, symbols),
    families: symbols.map((id) => queries.familyDetails(session, queries.familyOf(session, [id]) ?? "", [])),
    symbols: symbols.map((id) => ({ ...queries.symbolDetails(session, id, undefined), canBeAlone: undefined })),
    uses: symbols.map((id) => queries.usesOfSymbol(session, id, "uses", 20)),
    needs: images.map((image) => queries.imageNeeds(session, image)),
    properties: images.map((image) => queries.imageProperties(session, image, 100)),
  };
  const inOrder = ([a], [b]) => (a < b ? -1 : 1);
  return JSON.parse(
    JSON.stringify(answers, (key, value) => {
      if (key === "instruction" && value) return typeof value === "string" ? undefined : { ...value, text: "" };
      return value instanceof Map ? [...value].sort(inOrder) : value instanceof Set ? [...value] : value;
    }),
  );
}

function expectSame(files, { choices = {}, sentOn = requestOf(), others = [requestOf({ mode: "kernel" })] } = {}) {
  const original = sessionsOf(openFiles(files, choices), choices.showsFinished);
  const { sessionFor, sent } = reopened(original(sentOn));
  expect({ settings: sent.settings, whatIf: sent.whatIf }).toEqual(sentOn);
  for (const request of [sentOn, ...others]) expect(shownBy(sessionFor(request))).toEqual(shownBy(original(request)));
  return { saved: sessionFor(sentOn), original: original(sentOn) };
}

describe("a report shows what its original shows", () => {
  test.for(filesIn("public/examples", ".bc"))("of %s", (path) => void expectSame([onDisk(path)]));

  test("of each small case, with its hazards, under each tool", () => {
    const others = Object.keys(TOOLS).map((tool) => requestOf({ tool }));
    for (const path of [...filesIn("e2e/cases", ".ll"), ...filesIn("e2e/fixtures/lowering", ".ll")]) {
      const original = sessionsOf(openFiles([onDisk(path)]));
      const { sessionFor } = reopened(original(requestOf()));
      const told = ({ split }) => [split.hazards(), sizesOf(split), split.images.map((image) => image.properties())];
      for (const request of others) expect(told(sessionFor(request)), path).toEqual(told(original(request)));
    }
  });

  test("with all four kinds of duplicate", () => {
    const { saved } = expectSame([onDisk("public/examples/duplicates.bc")], {
      sentOn: requestOf({ mode: "kernel" }),
      others: [],
    });
    const kinds = reportOf(saved.split).duplicates.map(({ kind }) => kind);
    expect(new Set(kinds)).toEqual(new Set(["split", "static", "identical", "inlined"]));
  });

  test("with the line that needs a feature", () => {
    const { saved } = expectSame([textFile("next.ll", NEXT)]);
    expect(causesOf(saved.split, "fp64")[0].at).toMatchObject({ file: "include/lib/math.hpp", line: 3 });
  });

  test("of inputs that are linked, or split separately", () => {
    const files = ["orbits", "duplicates", "debug-info"].map((name) => onDisk(`public/examples/${name}.bc`));
    expectSame(files);
    expect(expectSame(files, { choices: { separately: true } }).saved.opened.kind).toBe("separate");
  });

  test("with the bfloat16 libraries, given or absent", () => {
    const file = (path, text) => textFile(path, `target triple = "spir64-unknown-unknown"\n${text}`);
    const convert = "spir_func i16 @__devicelib_ConvertFToBF16INTEL()";
    const program = file(
      "a.ll",
      `declare ${convert}\ndefine spir_kernel void @k() "sycl-module-id"="a.cpp" {\n  call ${convert}\n  ret void\n}`,
    );
    const library = file("libsycl-native-bfloat16.ll", `define weak ${convert} { ret i16 0 }`);
    const { images } = expectSame([program, library]).saved.split;
    expect(images.map(({ isAbsent }) => !!isAbsent)).toEqual([false, true, false]);
  });

  test("under the sender's rules, launches and what-if", () => {
    const files = [onDisk("public/examples/debug-info.bc")];
    const { module } = openFiles(files);
    const kernels = module.symbols.flatMap(({ convention }, id) => (convention === "spir_kernel" ? id : []));
    const user = kernels.find((id) => module.uses.offsets[id + 1] > module.uses.offsets[id]);
    const whatIf = [
      cutting(module, user, module.uses.targets[module.uses.offsets[user]]),
      leavingOut(module, kernels.at(-1)),
    ];
    const settings = { rules: [{ kind: "regex", text: "e", category: "mine" }], launched: [module.symbols[user].name] };
    expectSame(files, { sentOn: requestOf(settings, whatIf), others: [requestOf({ mode: "none" }, whatIf)] });
  });

  test.for(["lld.so", "compressed.so", "ahead.so", "bfloat16.so", "unsplit.spv"])("of %s, as shipped", (path) => {
    expect(sizesOf(expectSame([shipped(path)], { others: [] }).saved.split).exact).toBe(true);
  });

  test("with the exact sizes of a program, in the mode that made it", () => {
    const files = [onDisk("e2e/fixtures/shipped/kernels.ll"), shipped("lld.so")];
    const { sessionFor } = reopened(sessionsOf(openFiles(files))(requestOf({ mode: "none" })));
    expect(["none", "auto"].map((mode) => sizesOf(sessionFor(requestOf({ mode })).split).exact)).toEqual([false, true]);
    expectSame(files);
  });

  test("with the sizes that the sender measured", () => {
    const [input, program] = [onDisk("e2e/fixtures/shipped/kernels.ll"), shipped("lld.so")];
    const measured = sessionsOf(openFiles([input, program]))(requestOf()).split.shipped();
    const original = sessionsOf(openFiles([input]), false, "", () => measured)(requestOf());
    const { sessionFor } = reopened(original);
    expect(sizesOf(sessionFor(requestOf()).split)).toEqual(sizesOf(original.split));
    expect(sizesOf(original.split).exact).toBe(true);
    expect(sizesOf(sessionFor(requestOf({ mode: "none" })).split).exact).toBe(false);
  });

  test("of a real tool's table beside its input, with the verdict", () => {
    const table = [
      "code-properties-symbols.table",
      ...["0", "1"].flatMap((n) => ["bc", "prop", "sym"].map((it) => `real_${n}.${it}`)),
    ];
    const files = [
      onDisk("public/examples/function-pointers.bc"),
      ...table.map((name) => onDisk(`e2e/pages/tables/${name}`)),
    ];
    expect(expectSame(files, { choices: { showsFinished: true } }).saved.split.kind).toBe("finished");
    const { saved, original } = expectSame(files);
    expect(queries.verdict(saved, 10)).toEqual(queries.verdict(original, 10));
    const other = reopened(original).sessionFor(requestOf({ mode: "kernel" }));
    expect(queries.verdict(other, 10).scope.join()).toContain("the code, which a saved report does not hold");
  });
});

describe("the file", () => {
  const html = htmlOf(sessionsOf(openFiles([textFile("next.ll", NEXT)]))(requestOf()));
  const open = (text) =>
    openCodeOrReport([typeof text === "string" ? textFile("a.html", text) : { path: "a.html", bytes: text }]);
  const symbolCount = open(html).opened.module.symbols.length;

  test("holds no instruction, no initializer and no source text", () => {
    const text = `@secret = constant [7 x i8] c"swordfi"\ndefine spir_kernel void @k(ptr %private) {\n  store i32 987654321, ptr @secret\n  ret void\n}`;
    const session = sessionsOf(openFiles([textFile("a.ll", text), textFile("a.cpp", "int confidential;")]))(
      requestOf(),
    );
    const json = gunzipSync(Buffer.from(/"1">([^<]*)/.exec(htmlOf(session))[1], "base64")).toString();
    expect(json).toContain("secret");
    expect(json).not.toMatch(/swordfi|987654321|private|store|ret void|confidential/);
  });

  test("says why it has no code to show or write", () => {
    const session = sessionsOf(open(html).opened)(requestOf());
    for (const ask of [
      () => filesOfSplit(session, false),
      () => queries.codePiece(session, {}, 0),
      () => session.split.images[0].write(),
    ])
      expect(ask).toThrow("no IR and no source text");
    expect(() => openFiles([textFile("a.html", html)])).toThrow("looks like a saved report");
  });

  test("keeps names of any bytes, and survives an integer that no number holds", () => {
    const text = `define spir_kernel void @"a\\FF\\0Az"() !__proto__ !0 {\n  ret void\n}\n!0 = !{i2048 1${"0".repeat(400)}}`;
    const { saved } = expectSame([textFile("a.ll", text)]);
    expect([...encodeName(saved.module.symbols[0].name)]).toEqual([0x61, 0xff, 0x0a, 0x7a]);
  });

  test("can be saved again", () => {
    const session = sessionsOf(open(html).opened)(requestOf());
    expect(shownBy(reopened(session).sessionFor(requestOf()))).toEqual(shownBy(session));
  });

  test("opens as mail and editors leave it, and from a folder or zip without code", () => {
    const forms = [
      `\ufeff${html}`,
      html.replaceAll("\n", "\r\n"),
      new Uint8Array(Buffer.from(`\ufeff${html}`, "utf16le")),
    ];
    for (const form of forms) expect(open(form).opened.module.symbols).toHaveLength(symbolCount);
    const inFolder = { ...textFile("build/a.html", html), isFromFolder: true };
    expect(openCodeOrReport([inFolder]).sent).toBeDefined();
    expect(openCodeOrReport([{ path: "a.zip", bytes: zipSync({ "a.html": inFolder.bytes }) }]).sent).toBeDefined();
    expect(openCodeOrReport([inFolder, { ...textFile("build/a.ll", BASE), isFromFolder: true }]).sent).toBeUndefined();
    expect(() => openCodeOrReport([textFile("a.html", html), textFile("a.ll", BASE)])).toThrow("cannot be linked");
  });

  test("is refused if it is newer", () => {
    expect(() => open(html.replace('data-version="1"', 'data-version="2"'))).toThrow("saved by a newer Splitscope");
  });

  test("is refused if its data is cut short, changed or of another shape", () => {
    const [start, end] = [html.indexOf('"1">') + 30, html.indexOf("</script>") - 6];
    const holding = (json) => html.replace(/(?<="1">)[^<]*/, gzipSync(json).toString("base64"));
    const broken = [PAGE, holding("{}"), holding("[1"), holding("null")];
    for (let at = start; at < end; at += 97)
      broken.push(html.slice(0, at), html.slice(0, at) + (html[at] === "A" ? "g" : "A") + html.slice(at + 1));
    for (const text of broken)
      expect(() => open(text)).toThrow("a.html is a Splitscope report, but it is cut short or damaged.");
  });
});

// Never write these samples again: they stand for the reports that people have stored.
describe("version 1", () => {
  const sample = onDisk("core/report/fixtures/version-1.html");
  const sessionOn = (side) => {
    const { opened, sent, findShipped } = openCodeOrReport([sample], { side });
    return sessionsOf(opened, false, "", findShipped)(sent);
  };

  test("still opens, and is still a baseline for the code that it was made of", () => {
    const session = sessionOn("head");
    expect(session.settings.mode).toBe("kernel");
    const { size, duplicates } = reportOf(session.split);
    expect(size.total).toBe(186896);
    expect(new Set(duplicates.map(({ kind }) => kind)).size).toBe(4);
    const now = sessionsOf(openFiles([onDisk("core/report/fixtures/version-1.bc")]))(session.request);
    expect(
      reportedChanges({ titles: {}, changes: changesBetween(queries.build(session), queries.build(now)), causes: [] })
        .kernels,
    ).toMatchObject({ added: [], removed: [], changed: [] });
  });

  test("still has the sender's choices, and the cause of a feature", () => {
    const { opened, sent } = openCodeOrReport([onDisk("core/report/fixtures/version-1-choices.html")]);
    expect(sent).toMatchObject({
      name: "changes",
      view: "compare",
      selection: { symbol: "alibi", image: "0" },
      trial: {
        log: { title: "run.log", kernels: ["alibi"], notFound: ["gone"], vague: [], loaded: [700] },
        missing: ["fp64"],
        device: "",
      },
      settings: { mode: "kernel", launched: ["alibi"], rules: [{ kind: "regex", text: "attend", category: "mine" }] },
      whatIf: [{ kind: "entry-point", symbol: "scale" }],
    });
    expect(causesOf(sessionsOf(opened)(sent).split, "fp64")[0].at).toMatchObject({
      file: "include/lib/math.hpp",
      line: 3,
    });
  });

  test("still holds its earlier build, with its shipped program", () => {
    const real = [0, 1, 2, 3].map((number) => SHIPPED[`app_${number}.spv`].length);
    const { split } = sessionOn("base");
    expect(sizesOf(split).images.map(({ total }) => total)).toEqual(real);
    expect(sessionOn("base").opened.finished.images).toHaveLength(4);
  });
});
