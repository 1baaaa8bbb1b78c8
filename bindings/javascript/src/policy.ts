import {
  checkBoolean,
  checkInteger,
  checkOptions,
  checkPort,
  checkText,
  checkTexts,
  createTypeError,
  getText,
  isText,
  type UriLike,
} from "./arguments.ts";
import { core } from "./core.ts";
import { parseAllowed, type Uri } from "./uri.ts";

const MAX_LENGTH = 2 ** 32 - 1;

/**
 * An omitted list allows everything, and an empty one allows nothing. A host pattern is a name, an
 * address, an address range such as `"10.0.0.0/8"`, or `"*.example.com"` for subdomains at any depth.
 */
export interface PolicyOptions {
  allowSchemes?: readonly string[];
  allowHosts?: readonly string[];
  denyHosts?: readonly string[];
  allowPorts?: readonly number[];
  /** Reject loopback, private and other hosts that are not public. */
  requirePublicHost?: boolean;
  /** The maximum length of a URI, in bytes. */
  maxLength?: number;
  /** Accept IRIs. A host is compared in its ASCII form. */
  allowIris?: boolean;
  /** Accept userinfo in an `http`, `https`, `ws` or `wss` URI. */
  allowUserinfo?: boolean;
}

function checkPorts(name: string, ports: unknown): number[] {
  if (!Array.isArray(ports)) throw createTypeError(name, "an array of numbers", ports);
  return Array.from(ports, (port, index) => checkPort(`${name}[${index}]`, port));
}

/** Returns the JSON form of `PolicyOptions` in bindings/common. */
function encodeOptions(options: PolicyOptions): object {
  checkOptions(options, [
    "allowSchemes",
    "allowHosts",
    "denyHosts",
    "allowPorts",
    "requirePublicHost",
    "maxLength",
    "allowIris",
    "allowUserinfo",
  ]);
  const readOption = <T>(name: keyof PolicyOptions, check: (name: string, value: unknown) => T) =>
    options[name] === undefined ? null : check(name, options[name]);
  return {
    allow_schemes: readOption("allowSchemes", checkTexts),
    allow_hosts: readOption("allowHosts", checkTexts),
    deny_hosts: readOption("denyHosts", checkTexts),
    allow_ports: readOption("allowPorts", checkPorts),
    require_public_host: readOption("requirePublicHost", checkBoolean) ?? false,
    max_length: readOption("maxLength", (name, value) => checkInteger(name, value, MAX_LENGTH)),
    allow_iris: readOption("allowIris", checkBoolean) ?? false,
    allow_userinfo: readOption("allowUserinfo", checkBoolean) ?? false,
  };
}

let policyCount = 0;

/**
 * Rules that a URI must meet, as a webhook or an OAuth redirect must. It is immutable.
 *
 * A policy reads only the text, and never resolves a name. A program that connects must also pass
 * each resolved address to `allowsAddress`, and check each redirect.
 */
export class Policy {
  /** The key of the compiled policy in the module's cache. */
  readonly #id = policyCount++;
  readonly #optionsJson: string;

  /** @throws {ParseError} If a host pattern is invalid. */
  constructor(options: PolicyOptions = {}) {
    this.#optionsJson = JSON.stringify(encodeOptions(options));
    this.#compile();
  }

  #compile(): void {
    core.runOperation("compile_policy", [this.#id, this.#optionsJson]);
  }

  #runCheck(name: string, text: string): boolean {
    const result = core.runOperation<boolean | null>(name, [this.#id, text]);
    if (result !== null) return result;
    // The cache has evicted this policy.
    this.#compile();
    return core.runOperation(name, [this.#id, text]) === true;
  }

  /**
   * Parses `text` as the function `parseUri` does, and applies the policy.
   *
   * @throws {ParseError} If `text` is invalid or not allowed.
   */
  parseUri(text: UriLike): Uri {
    const checkedText = checkText("text", text);
    this.#runCheck("validate_by_policy", checkedText);
    return parseAllowed(checkedText);
  }

  /** Returns whether `text` is a valid URI that meets the policy. */
  allowsUri(text: UriLike): boolean {
    const uncheckedText = getText("text", text);
    return isText(uncheckedText) && this.#runCheck("allows_uri", uncheckedText);
  }

  /**
   * Returns whether a program may connect to `address`, which it resolved from an allowed host. It
   * applies `requirePublicHost` and `denyHosts`.
   *
   * @throws {ParseError} If `address` is not an IP address.
   */
  allowsAddress(address: string): boolean {
    return this.#runCheck("allows_address", checkText("address", address));
  }
}
