// RSA and Ed25519 keys, encoded without keyfit, so that tests have their own idea of the right answer.
import { createHash, createPrivateKey, generatePrimeSync } from "node:crypto";

export const COMMENT = "me@example.org";

export const base64 = (value) => Buffer.from(value).toString("base64");

export function wrap(text, width, separator = "\n") {
  return text.match(new RegExp(`.{1,${width}}`, "g")).join(separator);
}

export function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** Length-prefixed fields, as in RFC 4251 section 5. */
export function wire(...fields) {
  return Buffer.concat(fields.map((field) => Buffer.from(field)).flatMap((field) => [uint32(field.length), field]));
}

export function mpint(value) {
  const digits = value.toString(16);
  const even = digits.length % 2 ? `0${digits}` : digits;
  return Buffer.from(even[0] >= "8" ? `00${even}` : even, "hex");
}

/** A key and the facts that keyfit should report for it. `hashed` differs from `blob` only in a certificate. */
export function describe(algorithm, blob, { bits = null, exponent = null, hashed = blob, ...rest }) {
  const hash = (name, encoding) => createHash(name).update(hashed).digest(encoding);
  const data = base64(blob);
  const sha256 = `SHA256:${hash("sha256", "base64").replace(/=+$/, "")}`;
  const md5 = `MD5:${wrap(hash("md5", "hex"), 2, ":")}`;
  const bare = `${algorithm} ${data}`;
  return { ...rest, algorithm, bits, exponent, sha256, md5, blob, data, bare, line: `${bare} ${COMMENT}` };
}

export function fromFields(algorithm, fields, facts = {}) {
  return describe(algorithm, wire(algorithm, ...fields), { fields, ...facts });
}

/** Exactly `bits` long with no small factor. Many short primes are far quicker to find than two long ones. */
export function modulus(bits) {
  const length = (value) => value.toString(2).length;
  let product = 1n;
  while (bits - length(product) > 400) product *= generatePrimeSync(256, { bigint: true });
  for (let extra = 0; ; extra ^= 1) {
    const candidate = product * generatePrimeSync(bits - length(product) + extra, { bigint: true });
    if (length(candidate) === bits) return candidate;
  }
}

export function rsaFrom(n, e = 65537n, facts = {}) {
  return fromFields("ssh-rsa", [mpint(e), mpint(n)], { bits: n.toString(2).length, exponent: `${e}`, ...facts });
}

export const rsa = (bits = 2048, exponent = 65537) => rsaFrom(modulus(bits), BigInt(exponent));

/** What comes before the seed in an Ed25519 private key, in PKCS #8. */
const ED25519_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");
let ed25519Count = 0;

/** The next of a fixed series. Node 20 can hang when it exports a key that `generateKeyPairSync` made. */
export function ed25519() {
  const seed = createHash("sha256").update(`${ed25519Count++}`).digest();
  const privateKey = createPrivateKey({ key: Buffer.concat([ED25519_PREFIX, seed]), format: "der", type: "pkcs8" });
  const point = Buffer.from(privateKey.export({ format: "jwk" }).x, "base64url");
  return fromFields("ssh-ed25519", [point], { bits: 256, privateKey });
}

/** The first key from `make` that passes `test`, such as one with a plus sign in it. */
export function keyWhere(make, test) {
  for (;;) {
    const key = make();
    if (test(key)) return key;
  }
}
