// Turns a live call into plain JSON, and shortens it to fit in a request.

const MAX_TEXT = 32_000;
/** In characters, each of which may take several of the 8 MiB that a server accepts by default. */
const MAX_REQUEST = 2_000_000;
/** A list in a tool's result keeps one item for this many characters that a text may have. */
const CHARACTERS_PER_ITEM = 100;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function parseRecord(text: string): Record<string, unknown> | undefined {
  try {
    const json: unknown = JSON.parse(text);
    return isRecord(json) ? json : undefined;
  } catch {
    return undefined;
  }
}

/** A deep copy. JSON.stringify would spell a Buffer out as numbers. A cycle throws. */
export function toJson(value: unknown): unknown {
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  if (value instanceof Error || typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return value.map(toJson);
  if (!isRecord(value)) return value;
  const { toJSON } = value;
  return typeof toJSON === "function" ? toJson(toJSON.call(value)) : mapFields(value, toJson);
}

/** Calls `build` with an ever lower limit on texts, until what it builds fits in a request. */
export function fitToRequest<T>(build: (limit: number) => T): T {
  for (let limit = MAX_TEXT; ; limit /= 2) {
    const body = build(limit);
    if (limit <= 250 || JSON.stringify(body).length <= MAX_REQUEST) return body;
  }
}

/** A copy of `value` in which each long text and long list keeps only its two ends. */
export function clip<T>(value: T, limit: number): T;
export function clip(value: unknown, limit: number): unknown {
  if (typeof value === "string") {
    if (value.length <= limit) return value;
    // JSON must stay JSON, or the server would miss a field such as `isError`.
    const json = parseRecord(value);
    return json ? JSON.stringify(clip(json, limit)) : clipText(value, limit);
  }
  if (!Array.isArray(value))
    return isRecord(value) ? mapFields(value, (it) => clip(it, limit)) : value;
  const items: unknown[] = value;
  const end = Math.ceil(limit / CHARACTERS_PER_ITEM / 2);
  const kept = items.length > 2 * end ? [...items.slice(0, end), ...items.slice(-end)] : items;
  return kept.map((item) => clip(item, limit));
}

/** Cuts at white space, because the server's sanitizer would not recognize half a secret. */
function clipText(text: string, limit: number): string {
  const [head, tail] = [text.slice(0, limit / 2), text.slice(-limit / 2)];
  const cuts = (at: string) => [head.lastIndexOf(at), tail.indexOf(at)] as const;
  const [lines, words] = [cuts("\n"), cuts(" ")];
  const end = lines[0] >= 0 ? lines[0] : Math.max(words[0], 0);
  const start = lines[1] >= 0 ? lines[1] : words[1] >= 0 ? words[1] : tail.length;
  return `${head.slice(0, end)}\n…${tail.slice(start)}`;
}

function mapFields(record: Record<string, unknown>, map: (value: unknown) => unknown) {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value)]));
}
