// Compiled, and not run, to check the published types as a user's project sees them.

import { Ajv } from "ajv";
import { editUri, expandTemplate, findError, normalizeUri, parseUri, Policy } from "urigram";
import { type Uri, uriResolver } from "urigram";
import { formats, registerFormats } from "urigram/formats";
import { buildTree, loadGrammar } from "urigram/grammar";
import { findRule } from "urigram/standalone";
import { isValid } from "urigram/validate";

const uri: Uri = new Policy({ allowHosts: ["a"] }).parseUri("http://a/");
export const path: string = uri.path;
export const fix: string | null | undefined = findError("a b")?.fix;
export const end: number = buildTree("b", loadGrammar('a = "b"')[0]).end;
export const expanded: string = expandTemplate("{a,b}", { a: [1, "x"], b: { key: true } });
export const section: string | null = findRule("URI").section;
export const ajv: Ajv = registerFormats(new Ajv({ uriResolver })).addFormat("link", formats.uri);
export const links: string[] = ["a:", uri].filter(isValid).map(normalizeUri);
export const edited: string = editUri(uri, { port: null, queryPairs: uri.queryPairs });
export const search = new URLSearchParams(uri.queryPairs);
export const isPort: boolean = isValid("1", "port") && isValid("1", findRule("port").name);
export const isLatitude: boolean = findError("geo:91,0")?.code === "bad-latitude";

// @ts-expect-error: no rule has this name.
isValid("::1", "IPv6adress");
// @ts-expect-error: no error has this code.
export const isMisspelt = findError("a b")?.code === "spaec";
// @ts-expect-error: `text` is a string.
isValid(1);
// @ts-expect-error: a component is read-only.
parseUri("a:").host = "b";
