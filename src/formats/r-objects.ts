// Where the numbers lie in an unpacked .rds or .RData file. The layout is in "Serialization Formats" of R Internals.

export interface RObject {
  /** What the list or environment that holds it calls it. */
  name?: string;
  /** Of a string or a symbol. */
  text?: string;
  /** Of a list, an environment or a vector of strings. */
  items: RObject[];
  classes: string[];
  /** The bytes of a vector of doubles, within the file's own. */
  doubles?: Buffer;
}

const TYPE = {
  symbol: 1,
  environment: 4,
  string: 9,
  double: 14,
  bytecode: 21,
  pointer: 22,
  weakReference: 23,
  compact: 238,
  reference: 255,
};
/** Lists of pairs, functions, promises, calls and dots. */
const PAIRS = new Set([2, 3, 5, 6, 17]);
const LISTS = new Set([16, 19, 20]);
/** The bytes that an item takes, by the type of vector. A built-in function is saved as the bytes of its name. */
const WIDTHS: Record<number, number> = { 7: 1, 8: 1, 9: 1, 10: 4, 13: 4, 14: 8, 15: 16, 24: 1 };
/** NULL, the global environment and the like, which have no content. */
const CONSTANTS = new Set([241, 242, 250, 251, 252, 253, 254]);
/** Packages and namespaces, which are saved as their names. */
const NAMED = new Set([247, 248, 249]);
const S4 = 25;
/** How bytecode marks the calls that it was compiled from. */
const CALL = { plain: [2, 6], withAttributes: [239, 240], repeated: 243, shared: 244 };
const HAS_ATTRIBUTES = 1 << 9;
const HAS_TAG = 1 << 10;
const HEADER = /^(?:RDX[23]\n)?X\n/;

/** `start` is where the header ends, which names R's version and encoding. Undefined for any other file, or a damaged one. */
export function readRObjects(bytes: Buffer): { start: number; objects: RObject[] } | undefined {
  const header = HEADER.exec(bytes.toString("latin1", 0, 7));
  if (!header) return undefined;
  try {
    const reader = new Reader(bytes, header[0].length);
    const start = reader.skipVersions();
    reader.object();
    return { start, objects: reader.objects };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

class Reader {
  /** All that have items or a class. */
  readonly objects: RObject[] = [];
  readonly #bytes: Buffer;
  readonly #references: RObject[] = [];
  #at: number;

  constructor(bytes: Buffer, at: number) {
    this.#bytes = bytes;
    this.#at = at;
  }

  skipVersions(): number {
    const [format] = [this.#integer(), this.#integer(), this.#integer()];
    if (format === 3) this.#take(this.#integer());
    return this.#at;
  }

  object(flags: number = this.#integer()): RObject {
    const type = flags & 0xff;
    const object: RObject = { items: [], classes: [] };
    if (type === TYPE.reference)
      return { ...object, text: this.#references[(flags >> 8 || this.#integer()) - 1]?.text };
    if (CONSTANTS.has(type)) return object;
    if (PAIRS.has(type)) return this.#pairs(flags);
    if (NAMED.has(type) || [TYPE.symbol, TYPE.environment, TYPE.pointer, TYPE.weakReference].includes(type))
      this.#references.push(object);
    this.#content(type, object);
    if (flags & HAS_ATTRIBUTES) this.#attributes(object);
    if (object.items.length > 0 || object.classes.length > 0) this.objects.push(object);
    return object;
  }

  #content(type: number, object: RObject): void {
    if (type in WIDTHS) {
      const length = this.#integer();
      // A missing string has the length −1.
      const bytes = this.#take(type === TYPE.string && length === -1 ? 0 : length * WIDTHS[type]);
      if (type === TYPE.string) object.text = bytes.toString();
      if (type === TYPE.double) object.doubles = bytes;
    } else if (type === TYPE.symbol) object.text = this.object().text;
    else if (LISTS.has(type)) object.items = this.#several(this.#integer());
    else if (type === TYPE.pointer) this.#several(2);
    else if (type === TYPE.compact) this.#several(3);
    else if (NAMED.has(type) || type === TYPE.environment || type === TYPE.bytecode) {
      this.#integer();
      if (type === TYPE.bytecode) this.#bytecode();
      else this.#several(type === TYPE.environment ? 4 : this.#integer());
    } else if (type !== S4 && type !== TYPE.weakReference) throw new RangeError(`R has no type ${type}.`);
  }

  #pairs(first: number): RObject {
    const list: RObject = { items: [], classes: [] };
    let flags = first;
    for (; PAIRS.has(flags & 0xff); flags = this.#integer()) {
      if (flags & HAS_ATTRIBUTES) this.object();
      const name = flags & HAS_TAG ? this.object().text : undefined;
      list.items.push({ ...this.object(), name });
    }
    this.object(flags);
    this.objects.push(list);
    return list;
  }

  #attributes(object: RObject): void {
    const { items } = this.object();
    const texts = (wanted: string): string[] =>
      items.find(({ name }) => name === wanted)?.items.map(({ text = "" }) => text) ?? [];
    const names = texts("names");
    object.classes = texts("class");
    for (const [at, item] of object.items.entries()) item.name = names[at];
  }

  #bytecode(): void {
    this.object();
    for (let constants = this.#integer(); constants > 0; constants--) {
      const type = this.#integer();
      if (type === TYPE.bytecode) this.#bytecode();
      else this.#call(type);
    }
  }

  #call(marked: number): void {
    if (marked === CALL.repeated || marked === CALL.shared) this.#integer();
    if (marked === CALL.repeated) return;
    const type = marked === CALL.shared ? this.#integer() : marked;
    const hasAttributes = CALL.withAttributes.includes(type);
    if (hasAttributes) this.object();
    this.object();
    if (!hasAttributes && !CALL.plain.includes(type)) return;
    this.#call(this.#integer());
    this.#call(this.#integer());
  }

  #several(count: number): RObject[] {
    const objects: RObject[] = [];
    while (objects.length < count) objects.push(this.object());
    return objects;
  }

  #integer(): number {
    this.#at += 4;
    return this.#bytes.readInt32BE(this.#at - 4);
  }

  #take(length: number): Buffer {
    if (length < 0 || this.#at + length > this.#bytes.length) throw new RangeError("The file ends too soon.");
    this.#at += length;
    return this.#bytes.subarray(this.#at - length, this.#at);
  }
}
