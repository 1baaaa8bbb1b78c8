// The plugin for Ajv. It does not import Ajv, which is optional.

import { createTypeError } from "./arguments.ts";
import { type FormatName, formats } from "./formats.ts";

/** The part of an Ajv instance that is required. */
export interface FormatRegistry {
  addFormat(name: string, validate: (text: string) => boolean): unknown;
}

/** A fragment of Ajv's generated code. */
interface Code {
  toString(): string;
}

/** Ajv's template tag `_`, which creates a `Code`. */
type CodeTag = (source: readonly string[], ...values: Code[]) => Code;

/** The parts of Ajv's `KeywordCxt` that are used. */
interface KeywordContext {
  schema: string;
  data: Code;
  /** Set if the validated data names the format. */
  $data?: unknown;
  it: { opts: { validateFormats?: boolean; code: { esm?: boolean; formats?: Code } } };
  gen: { scopeValue(prefix: "formats", value: { ref: unknown; code: Code }): Code };
  pass(condition: Code): void;
}

interface Keyword {
  code(context: KeywordContext, dataType: string): void;
}

/** The parts of Ajv 8 that generate code. */
interface Ajv extends FormatRegistry {
  constructor: { _?: CodeTag };
  formats: object;
  getKeyword(name: string): Keyword | boolean;
  removeKeyword(name: string): unknown;
  addKeyword(keyword: Keyword): unknown;
}

const PACKAGE_SPECIFIER = '"urigram/formats"';

function addFormats(ajv: FormatRegistry): void {
  for (const [name, validate] of Object.entries(formats)) ajv.addFormat(name, validate);
}

/**
 * Returns the initialiser of a top-level constant in standalone code. `select` returns its
 * expression, given that of {@link formats}. `label` must be unique among such constants.
 */
function renderInitializer(
  context: KeywordContext,
  label: string,
  select: (formatsSource: string) => string,
): string {
  if (!context.it.opts.code.esm) return select(`require(${PACKAGE_SPECIFIER}).formats`);
  // Ajv has no way to add an import, but a declaration may follow its use.
  const binding = `urigram_${label.replace("-", "_")}`;
  return `${select(binding)};import { formats as ${binding} } from ${PACKAGE_SPECIFIER}`;
}

/** Replaces the keyword `format` with one that always selects {@link formats} for their names. */
function replaceKeyword(ajv: Ajv, original: Keyword, tag: CodeTag): void {
  const generateCode = (context: KeywordContext, dataType: string): void => {
    const { $data, data, gen, it, schema: name } = context;
    if (!it.opts.validateFormats) return;
    if ($data) {
      // The original code reads the instance's table, and reuses the first constant that holds it.
      addFormats(ajv);
      const merge = (source: string) => `{...${it.opts.code.formats ?? "{}"}, ...${source}}`;
      const code = tag([renderInitializer(context, "all", merge)]);
      gen.scopeValue("formats", { ref: ajv.formats, code });
      original.code(context, dataType);
    } else if (!Object.hasOwn(formats, name)) {
      original.code(context, dataType);
    } else if (dataType === "string") {
      const code = tag([renderInitializer(context, name, (source) => `${source}["${name}"]`)]);
      const validate = gen.scopeValue("formats", { ref: formats[name as FormatName], code });
      context.pass(tag`${validate}(${data})`);
    }
  };
  ajv.removeKeyword("format");
  ajv.addKeyword({ ...original, code: generateCode });
}

/**
 * Makes `ajv` validate JSON Schema's formats `uri`, `uri-reference`, `iri`, `iri-reference` and
 * `uri-template` with {@link formats}, in standalone code too. They take precedence over any other
 * definition of these names, earlier or later, because Fastify adds ajv-formats after its plugins.
 */
export function registerFormats<Registry extends FormatRegistry>(ajv: Registry): Registry {
  if (typeof ajv?.addFormat !== "function") throw createTypeError("ajv", "an Ajv instance", ajv);
  addFormats(ajv);
  const instance = ajv as FormatRegistry as Ajv;
  const tag = instance.constructor?._;
  // Another kind of registry has no tag, and Ajv for JSON Type Definition has no such keyword.
  const keyword = tag && instance.getKeyword("format");
  if (tag && typeof keyword === "object") replaceKeyword(instance, keyword, tag);
  return ajv;
}
