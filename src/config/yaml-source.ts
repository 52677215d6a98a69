// YAML text into values, with the place of every key.
import {
  boolCoreTag,
  COLLECTION_STYLE,
  CORE_SCHEMA,
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  type Event,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  mergeTag,
  NOT_RESOLVED,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from "js-yaml";
import { type Place, UserError } from "../core/errors.ts";

export type Locate = (...path: PropertyKey[]) => Place;

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const AS_WRITTEN = SCHEMA.withTags(
  [boolCoreTag, intCoreTag, floatCoreTag].map(({ tagName }) =>
    defineScalarTag(tagName, {
      resolve: (source, isExplicit) => (isExplicit ? source : NOT_RESOLVED),
      identify: () => false,
    }),
  ),
);
/** Aliases of aliases can stand for billions of values. */
const MOST_VALUES = 10_000_000;
const PROSE_KEY = /^(alt|label|title|source|says|observes|rule|assumes|correction|unchecked|part)$/;

export interface YamlSource {
  value: unknown;
  /** The value again, with each number and boolean as the text that was typed. */
  written: unknown;
  locate: Locate;
}

/** Where a node, or its key, starts. */
interface Position {
  offset: number;
  /** How many values it stands for. */
  size: number;
  children?: Map<string, Position>;
}

export function readYaml(text: string, file: string): YamlSource {
  try {
    const { source, events } = parse(text);
    const top = positionsOf(source, events);
    if (top.size > MOST_VALUES)
      throw new UserError({ place: { file }, cause: `Its aliases stand for more than ${MOST_VALUES} values.` });
    const [value, ...later] = constructFromEvents(events, { source, schema: SCHEMA });
    if (later.some((document) => document !== null)) throw secondDocument(source, file);
    const [written] = constructFromEvents(events, { source, schema: AS_WRITTEN });
    return { value: value ?? {}, written: written ?? {}, locate: locator(source, file, top) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const { reason, mark } = error;
    throw new UserError({
      place: mark ? { file, line: mark.line + 1, column: mark.column + 1 } : { file },
      cause: `${reason[0].toUpperCase()}${reason.slice(1)}.`,
      remedy: 'Indent with spaces, give each key once, and put quotes around text that holds ": " or starts with "[".',
    });
  }
}

function secondDocument(source: string, file: string): UserError {
  const lines = source.split("\n");
  const start = lines.findIndex((line) => /^\s*(?!---)[^\s#%]/.test(line));
  const marker = lines.findIndex((line, index) => index > start && /^(---|\.\.\.)(\s|$)/.test(line));
  return new UserError({
    place: { file, line: marker < 0 ? undefined : marker + 1 },
    cause: "A second YAML document starts here, and a file holds only one.",
    remedy: "Remove this line, or make it a comment.",
  });
}

function parse(text: string): { source: string; events: Event[] } {
  for (let source = text; ; ) {
    try {
      return { source, events: rejoinSentences(source, parseEvents(source, {})) };
    } catch (error) {
      // People close a list of several lines under its key, where the standard wants one more space.
      const at =
        error instanceof YAMLException && error.reason === "deficient indentation" ? error.mark?.position : undefined;
      if (at === undefined || !/[\]}]/.test(source[at] ?? "")) throw error;
      source = `${source.slice(0, at)} ${source.slice(at)}`;
    }
  }
}

/** In `{ alt: Ten trials, most below 1. }` YAML ends the text at the comma, and takes the rest for a key with no value. */
function rejoinSentences(source: string, events: Event[]): Event[] {
  const isPlain = (event?: Event): event is ScalarEvent =>
    event?.type === EVENT_ID.SCALAR && event.style === SCALAR_STYLE.PLAIN;
  const open: { isFlowMapping: boolean; count: number }[] = [];
  const kept: Event[] = [];
  for (let index = 0; index < events.length; index++) {
    const [event, parent] = [events[index], open.at(-1)];
    if (parent?.isFlowMapping && parent.count > 0 && parent.count % 2 === 0 && isPlain(event)) {
      const [key, sentence, next] = [...kept.slice(-2), events[index + 1]];
      const isRest =
        isPlain(next) && next.valueStart < 0 && /^\s*[,}]/.test(source.slice(event.valueEnd, event.valueEnd + 200));
      if (isRest && isPlain(key) && isPlain(sentence) && PROSE_KEY.test(getScalarValue(source, key))) {
        Object.assign(sentence, { valueEnd: event.valueEnd, fast: false });
        index++;
        continue;
      }
    }
    kept.push(event);
    if (event.type === EVENT_ID.POP) open.pop();
    else if (parent) parent.count++;
    if (event.type !== EVENT_ID.POP && event.type !== EVENT_ID.SCALAR && event.type !== EVENT_ID.ALIAS) {
      open.push({ isFlowMapping: event.type === EVENT_ID.MAPPING && event.style === COLLECTION_STYLE.FLOW, count: 0 });
    }
  }
  return kept;
}

function positionsOf(source: string, events: Event[]): Position {
  const anchors = new Map<string, Position>();
  let next = 1;

  function read(): Position {
    const event = events[next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return { offset: 0, size: 0 };
    const anchor = source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return { size: 1, ...anchors.get(anchor), offset: event.anchorStart - 1 };
    // Until this node ends, an alias of it lies within it, and so stands for endlessly many values.
    if (anchor) anchors.set(anchor, { offset: 0, size: Infinity });
    const isScalar = event.type === EVENT_ID.SCALAR;
    const position: Position = {
      offset: isScalar ? event.valueStart : event.start,
      size: 1,
      children: isScalar ? undefined : new Map(),
    };
    while (position.children && events[next].type !== EVENT_ID.POP) {
      const first = events[next];
      const key = event.type === EVENT_ID.MAPPING ? read() : undefined;
      const child = read();
      const name =
        key && first.type === EVENT_ID.SCALAR ? getScalarValue(source, first) : String(position.children.size);
      position.children.set(name, { ...child, offset: (key ?? child).offset });
      position.size += child.size;
    }
    if (!isScalar) next++;
    if (anchor) anchors.set(anchor, position);
    return position;
  }

  return read();
}

/** A path that leads nowhere gives the place of as much of it as there is. */
function locator(source: string, file: string, top: Position): Locate {
  const lineStarts = [0, ...Array.from(source.matchAll(/\n/g), ({ index }) => index + 1)];
  return (...path) => {
    let [position, offset]: [Position | undefined, number] = [top, 0];
    for (const step of path) {
      position = position?.children?.get(String(step));
      if (position && position.offset >= 0) offset = position.offset;
    }
    let [low, high] = [0, lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (lineStarts[middle] <= offset) low = middle;
      else high = middle;
    }
    return { file, line: low + 1, column: offset - lineStarts[low] + 1 };
  };
}
