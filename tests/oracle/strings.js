// Keys and near-keys made fresh for each run, so that agreement shows a model of the provider and not of a corpus.
import { randomBytes, randomInt } from "node:crypto";
import { base64, ed25519, fromFields, modulus, mpint, rsa, wire, wrap } from "../support/keys.js";
import { certificate, dsa, ecdsa, everyType, rfc4716, spki } from "./keys.js";

const pick = (items) => items[randomInt(items.length)];
const labelled = (blob) => `ssh-rsa ${base64(blob)}`;
// Go's idea of white space differs from JavaScript's and Rust's at the edges.
const SPACES = [..."\t\n\v\f\r\x1c\x85\xa0\u1680\u180e\u2003\u200b\u2028\u202f\u3000\ufeff"];

function* sizes() {
  for (const bits of [1016, 1017, 2040, 2041, 2047, 2048, 2049, 3072, 8192, 8193, randomInt(512, 4096)]) {
    for (const exponent of [37, 257, 65537]) yield [`RSA ${bits}, e=${exponent}`, rsa(bits, exponent).line];
  }
  for (const exponent of [0, 1, 2, 3, 129, 65536, 2 ** 23 + 1, 2 ** 24 - 1, 2 ** 24 + 1]) {
    yield [`RSA 2048, e=${exponent}`, rsa(2048, exponent).line];
  }
}

/** Well-framed key data with odd contents. An RSA blob under 22 bytes would crash releases up to 2.11.0. */
function* encodings() {
  const [e, n] = rsa().fields;
  const zeros = (count, bytes) => Buffer.concat([Buffer.alloc(count), bytes]);
  const [curve, point] = ecdsa().fields;
  const [p, q, g, y] = dsa().fields;
  const blobs = {
    "a padded exponent": ["ssh-rsa", zeros(2, e), n],
    "a negative exponent": ["ssh-rsa", Buffer.of(0x81), n],
    "an empty exponent": ["ssh-rsa", "", n],
    "a padded modulus": ["ssh-rsa", e, zeros(randomInt(1, 300), n)],
    "a padded short modulus": ["ssh-rsa", e, zeros(200, mpint(modulus(1024)))],
    "a negative modulus": ["ssh-rsa", e, n.subarray(1)],
    "a sign-extended modulus": ["ssh-rsa", e, Buffer.concat([Buffer.of(0xff, 0xff), n.subarray(3)])],
    "a modulus of minus a power of two": ["ssh-rsa", e, Buffer.concat([Buffer.of(0xff), Buffer.alloc(255)])],
    "a zero modulus": ["ssh-rsa", e, Buffer.alloc(257)],
    "an empty modulus": ["ssh-rsa", e, ""],
    "a spare field": ["ssh-rsa", e, n, ""],
    "a short Ed25519 point": ["ssh-ed25519", randomBytes(31)],
    "a long Ed25519 point": ["ssh-ed25519", randomBytes(33)],
    "a short FIDO point": ["sk-ssh-ed25519@openssh.com", randomBytes(31), "ssh:"],
    "a FIDO key with no application": ["sk-ssh-ed25519@openssh.com", randomBytes(32)],
    "a point off its curve": ["ecdsa-sha2-nistp256", curve, Buffer.concat([Buffer.of(4), randomBytes(64)])],
    "a compressed point": ["ecdsa-sha2-nistp256", curve, Buffer.concat([Buffer.of(2), point.subarray(1, 33)])],
    "a curve that is not the type's": ["ecdsa-sha2-nistp384", curve, point],
    "a FIDO key on another curve": ["sk-ecdsa-sha2-nistp256@openssh.com", ...ecdsa(384).fields, "ssh:"],
    "DSA 2048": ["ssh-dss", n, q, g, y],
    "DSA with a zero generator": ["ssh-dss", p, q, "", y],
    "an unknown type": ["ssh-new@example.org", randomBytes(32)],
  };
  for (const [name, fields] of Object.entries(blobs)) yield [name, labelled(wire(...fields))];
  yield ["a certificate with an even exponent", certificate(rsa(2048, 4)).line];
  yield ["a certificate of a short point", certificate(fromFields("ssh-ed25519", [randomBytes(31)])).line];
}

function* texts(key) {
  for (const space of SPACES) {
    const name = `U+${space.codePointAt(0).toString(16)}`;
    yield [`${name} alone`, space];
    yield [`${name} between the fields`, key.line.replaceAll(" ", space)];
  }
  const odd = [
    "",
    key.data,
    `x ${key.data}`,
    `${key.bare}=`,
    `"${key.bare}"`,
    `${key.line} \${a} %{b} \\`,
    "a ====",
    "a AAAA",
  ];
  const others = [
    rfc4716(key),
    spki(ed25519()),
    `ssh-rsa ${wrap(key.data, 4 * randomInt(8, 30))}`,
    `no-pty ${key.line}`,
  ];
  for (const [i, text] of [...odd, ...others].entries()) yield [`odd text ${i}`, text];
}

function* mutations(keys) {
  for (let i = 0; i < 100; i++) {
    const { line } = pick(keys);
    const at = randomInt(line.length);
    const inserted = pick(["", ..."Az09+/=-_ ", pick(SPACES)]);
    yield [`mutation ${i}`, line.slice(0, at) + inserted + line.slice(at + randomInt(2))];
  }
}

/** Pairs of a name and a string. */
export function freshStrings() {
  const keys = everyType();
  const sound = keys.map(({ algorithm, line }) => [algorithm, line]);
  return [...sound, ...sizes(), ...encodings(), ...texts(keys[0]), ...mutations(keys)];
}

/** Pairs of a name and the values of a repeated attribute. The first holds only sound keys. */
export function keyLists() {
  const [a, b] = [rsa().line, rsa().line];
  return Object.entries({
    "two keys": [a, b],
    "one key twice": [a, a],
    "a fault that sorts last": ["word", a, a, b],
    "a fault that sorts first": [a, b, ""],
    "two faults": [a, "x y", ecdsa().line, "a"],
  });
}
