import {
  checkBoolean,
  checkInteger,
  checkOptions,
  checkText,
  checkTexts,
  createTypeError,
  isText,
} from "./arguments.ts";
import { core } from "./core.ts";
import { parseUri, type Uri } from "./uri.ts";

const MAX_PORT = 2 ** 16 - 1;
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
}

function checkPorts(name: string, ports: unknown): number[] {
  if (!Array.isArray(ports)) throw createTypeError(name, "an array of numbers", ports);
  return Array.from(ports, (port, index) => checkInteger(`${name}[${index}]`, port, MAX_PORT));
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
  readonly #options: object;

  /** @throws {ParseError} If a host pattern is invalid. */
  constructor(options: PolicyOptions = {}) {
    this.#options = encodeOptions(options);
    this.#compile();
  }

  #compile(): void {
    core.runRequest("compilePolicy", [this.#id, this.#options]);
  }

  #runCheck(check: string, text: string): boolean {
    const sendRequest = () =>
      core.runRequest<boolean | null>("checkPolicy", [this.#id, check, text]);
    const result = sendRequest();
    if (result !== null) return result;
    // The cache has evicted this policy.
    this.#compile();
    return sendRequest() === true;
  }

  /**
   * Parses `text` as the function `parseUri` does, and applies the policy.
   *
   * @throws {ParseError} If `text` is invalid or not allowed.
   */
  parseUri(text: string): Uri {
    this.#runCheck("parseUri", checkText("text", text));
    return parseUri(text);
  }

  /** Returns whether `text` is a valid URI that meets the policy. */
  allowsUri(text: string): boolean {
    return isText("text", text) && this.#runCheck("allowsUri", text);
  }

  /**
   * Returns whether a program may connect to `address`, which it resolved from an allowed host. It
   * applies `requirePublicHost` and `denyHosts`.
   *
   * @throws {ParseError} If `address` is not an IP address.
   */
  allowsAddress(address: string): boolean {
    return this.#runCheck("allowsAddress", checkText("address", address));
  }
}
