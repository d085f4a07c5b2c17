// The key types and file formats that only the oracle needs.
import { createECDH, createPublicKey, generateKeyPairSync, randomBytes, sign } from "node:crypto";
import { COMMENT, describe, ed25519, fromFields, rsa, uint32, wire, wrap } from "../support/keys.js";

const CURVES = { 256: "prime256v1", 384: "secp384r1", 521: "secp521r1" };

export function ecdsa(bits = 256) {
  const point = createECDH(CURVES[bits]).generateKeys();
  return fromFields(`ecdsa-sha2-nistp${bits}`, [`nistp${bits}`, point], { bits });
}

/** The contents of each DER element in `bytes`. */
function derElements(bytes) {
  if (bytes.length === 0) return [];
  const extra = bytes[1] > 0x80 ? bytes[1] - 0x80 : 0;
  const end = 2 + extra + (extra ? bytes.readUIntBE(2, extra) : bytes[1]);
  return [bytes.subarray(2 + extra, end), ...derElements(bytes.subarray(end))];
}

export function dsa() {
  const publicKeyEncoding = { type: "spki", format: "der" };
  const { publicKey } = generateKeyPairSync("dsa", { modulusLength: 1024, divisorLength: 160, publicKeyEncoding });
  const [algorithm, bitString] = derElements(derElements(publicKey)[0]);
  const fields = [...derElements(derElements(algorithm)[1]), ...derElements(bitString.subarray(1))];
  return fromFields("ssh-dss", fields, { bits: 1024 });
}

/** The FIDO form of an Ed25519 or P-256 key. */
function securityKey({ algorithm, fields, bits }) {
  return fromFields(`sk-${algorithm}@openssh.com`, [...fields, "ssh:"], { bits });
}

/** A user certificate for `key`, as in OpenSSH's PROTOCOL.certkeys. */
export function certificate(key) {
  const authority = ed25519();
  const algorithm = `${key.algorithm.replace("@openssh.com", "")}-cert-v01@openssh.com`;
  const signed = Buffer.concat([
    wire(algorithm, randomBytes(32), ...key.fields),
    Buffer.alloc(8),
    uint32(1),
    wire("test", wire("azureuser")),
    Buffer.alloc(8),
    Buffer.alloc(8, 0xff),
    wire("", wire("permit-pty", ""), "", authority.blob),
  ]);
  const signature = wire(wire("ssh-ed25519", sign(null, signed, authority.privateKey)));
  const { bits, exponent, blob } = key;
  return describe(algorithm, Buffer.concat([signed, signature]), { bits, exponent, hashed: blob });
}

/** One key of each of the 16 types that OpenSSH writes. */
export function everyType() {
  const plain = [rsa(), ed25519(), ecdsa(256), ecdsa(384), ecdsa(521), dsa()];
  const keys = [...plain, securityKey(ed25519()), securityKey(ecdsa())];
  return [...keys, ...keys.map(certificate)];
}

export const rfc4716 = (key) =>
  `---- BEGIN SSH2 PUBLIC KEY ----\nComment: "${COMMENT}"\n${wrap(key.data, 64)}\n---- END SSH2 PUBLIC KEY ----\n`;

export const spki = (key) => createPublicKey(key.privateKey).export({ type: "spki", format: "pem" });
