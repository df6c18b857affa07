import { isUtf8 } from "node:buffer";

/** Turns a file's bytes into text and back. A byte order mark stays in the text, as U+FEFF. */
export interface Codec {
  /** Undefined for UTF-8. */
  name: string | undefined;
  /** Throws, naming the cause, unless the bytes are text in this encoding. */
  decode(path: string, bytes: Buffer): string;
  /** Throws if the encoding lacks one of the characters. */
  encode(text: string): Buffer;
}

const BINARY_PROBE_BYTES = 8192;

const UTF8: Codec = {
  name: undefined,
  decode(path, bytes): string {
    if (isUtf8(bytes) && !bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return bytes.toString();
    throw new Error(`${path} ${whyNotUtf8(bytes)}`);
  },
  encode: (text) => Buffer.from(text),
};

export async function codecFor(name: string | undefined): Promise<Codec> {
  if (!name || /^utf-?8$/i.test(name)) return UTF8;
  const iconv = await import("iconv-lite");
  if (!iconv.encodingExists(name) || /^(utf-?(16|32)|base64|hex)$/i.test(name)) {
    throw new Error(`"${name}" is not an exact text encoding. Use a name such as gbk, big5, latin1 or utf-16le.`);
  }
  const decode = (bytes: Buffer): string => iconv.decode(bytes, name, { stripBOM: false });
  const encode = (text: string): Buffer => Buffer.from(iconv.encode(text, name, { addBOM: false }));
  return {
    name,
    decode(path, bytes): string {
      const text = decode(bytes);
      if (!text.includes("\ufffd") || encode(text).equals(bytes)) return text;
      throw new Error(`${path} is not valid ${name}: see line ${firstBadLine(text)}. Try another encoding.`);
    },
    encode(text): Buffer {
      const bytes = encode(text);
      if (decode(bytes) === text) return bytes;
      const missing = [...new Set(text)].find((character) => decode(encode(character)) !== character);
      throw new Error(`${name} has no character "${missing}", so nothing was written.`);
    },
  };
}

function whyNotUtf8(bytes: Buffer): string {
  const start = bytes.toString("latin1", 0, 5);
  if (start === "%PDF-") return "is a PDF. Get its text with a command such as pdftotext.";
  if (start.startsWith("\xff\xfe")) return 'is not UTF-8: it starts with a UTF-16 mark. Pass encoding "utf-16le".';
  if (start.startsWith("\xfe\xff")) return 'is not UTF-8: it starts with a UTF-16 mark. Pass encoding "utf-16be".';
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) {
    return 'holds NUL bytes, so it is binary and not UTF-8 text. If it is UTF-16, pass encoding "utf-16le".';
  }
  const line = firstBadLine(bytes.toString());
  return `is not UTF-8: line ${line} has invalid bytes. Pass its encoding, such as "gbk", "big5" or "latin1".`;
}

function firstBadLine(text: string): number {
  return text.slice(0, text.indexOf("\ufffd")).split("\n").length;
}
