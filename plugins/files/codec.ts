import { isUtf8 } from "node:buffer";
import { ToolError } from "timeloom/plugin";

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
    throw notUtf8(path, bytes);
  },
  encode: (text) => Buffer.from(text),
};

export async function codecFor(name: string | undefined): Promise<Codec> {
  if (!name || /^utf-?8$/i.test(name)) return UTF8;
  const iconv = await import("iconv-lite");
  if (!iconv.encodingExists(name) || /^(utf-?(16|32)|base64|hex)$/i.test(name)) {
    throw new ToolError({
      en: `"${name}" is not an exact text encoding. Use a name such as gbk, big5, latin1 or utf-16le.`,
      zh: `“${name}”不是明确的文本编码，请使用 gbk、big5、latin1、utf-16le 等名称。`,
    });
  }
  const decode = (bytes: Buffer): string => iconv.decode(bytes, name, { stripBOM: false });
  const encode = (text: string): Buffer => Buffer.from(iconv.encode(text, name, { addBOM: false }));
  return {
    name,
    decode(path, bytes): string {
      const text = decode(bytes);
      if (!text.includes("\ufffd") || encode(text).equals(bytes)) return text;
      throw new ToolError({
        en: `${path} is not valid ${name}: see line ${firstBadLine(text)}. Try another encoding.`,
        zh: `${path} 不是有效的 ${name} 文本，见第 ${firstBadLine(text)} 行。`,
      });
    },
    encode(text): Buffer {
      const bytes = encode(text);
      if (decode(bytes) === text) return bytes;
      const missing = [...new Set(text)].find((character) => decode(encode(character)) !== character);
      throw new ToolError({
        en: `${name} has no character "${missing}", so nothing was written.`,
        zh: `${name} 编码中没有字符“${missing}”，未写入任何内容。`,
      });
    },
  };
}

function notUtf8(path: string, bytes: Buffer): ToolError {
  const start = bytes.toString("latin1", 0, 5);
  if (start === "%PDF-") {
    return new ToolError({
      en: `${path} is a PDF. Get its text with a command such as pdftotext.`,
      zh: `${path} 是 PDF，可用 pdftotext 等命令提取文本。`,
    });
  }
  if (start.startsWith("\xff\xfe") || start.startsWith("\xfe\xff")) {
    const encoding = start.startsWith("\xff") ? "utf-16le" : "utf-16be";
    return new ToolError({
      en: `${path} is not UTF-8: it starts with a UTF-16 mark. Pass encoding "${encoding}".`,
      zh: `${path} 不是 UTF-8：它以 UTF-16 标记开头，需要指定编码 ${encoding}。`,
    });
  }
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) {
    return new ToolError({
      en: `${path} holds NUL bytes, so it is binary and not UTF-8 text. If it is UTF-16, pass encoding "utf-16le".`,
      zh: `${path} 含有 NUL 字节，是二进制文件而非 UTF-8 文本。如果是 UTF-16，需要指定编码 utf-16le。`,
    });
  }
  const line = firstBadLine(bytes.toString());
  return new ToolError({
    en: `${path} is not UTF-8: line ${line} has invalid bytes. Pass its encoding, such as "gbk", "big5" or "latin1".`,
    zh: `${path} 不是 UTF-8：第 ${line} 行有无效字节，需要指定 gbk、big5、latin1 等编码。`,
  });
}

function firstBadLine(text: string): number {
  return text.slice(0, text.indexOf("\ufffd")).split("\n").length;
}
