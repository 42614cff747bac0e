// A fold as bytes. V8 writes whatever its parts hold, so that no field is named here and none can be forgotten.
import { DefaultSerializer, Deserializer } from 'node:v8';
import { CallTable } from '../../shared/measure/call-table';
import { Calls } from '../../shared/measure/calls';
import { Column, HashColumn } from '../../shared/measure/column';
import { Distribution } from '../../shared/measure/distribution';
import { Exchanges } from '../../shared/measure/exchanges';
import { Listings } from '../../shared/measure/listings';
import type { ReadBytes } from '../../shared/measure/location';
import { Pairing } from '../../shared/measure/pairing';
import { Peers } from '../../shared/measure/peers';
import { RowTable } from '../../shared/measure/row-table';
import { SessionFold } from '../../shared/measure/session-fold';
import { SessionLog } from '../../shared/measure/session-log';
import { Tally } from '../../shared/measure/tally';
import { ToolReports } from '../../shared/measure/tool-reports';
import { Traffic } from '../../shared/measure/traffic';

/** V8 keeps an object's fields but not its class. Taking an image throws if a class is missing here. */
const PROTOTYPES: object[] = [
  SessionFold,
  RowTable,
  CallTable,
  Column,
  HashColumn,
  Calls,
  Tally,
  Distribution,
  Pairing,
  Listings,
  Peers,
  Traffic,
  ToolReports,
  Exchanges,
  SessionLog,
].map(({ prototype }) => prototype);
const PLAIN: object[] = [Object, Array, Map, Set].map(({ prototype }) => prototype);
const ARRAYS = [Uint8Array, Uint16Array, Uint32Array, Float64Array];

/** A part of the fold. One that reads from the recording has `readBytes`, and no part holds another function. */
interface Part {
  readBytes?: ReadBytes | null;
}

export interface FoldImage {
  graph: Uint8Array;
  /** The fold's own memory, not a copy. It is nearly all of a large fold. */
  arrays: Uint8Array[];
}

function partsOf(fold: SessionFold): Map<Part, number> {
  const parts = new Map<Part, number>();
  // A set's loop also meets what is added during it.
  const found = new Set<object>([fold]);
  for (const each of found) {
    const prototype = Object.getPrototypeOf(each) as object;
    if (PROTOTYPES.includes(prototype)) parts.set(each, PROTOTYPES.indexOf(prototype));
    else if (!PLAIN.includes(prototype)) throw new Error(`A ${each.constructor.name} cannot be stored.`);
    const values =
      each instanceof Map
        ? [...each.keys(), ...each.values()]
        : each instanceof Set
          ? each
          : Object.values(each);
    for (const value of values as Iterable<unknown>)
      if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)) found.add(value);
  }
  return parts;
}

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

class FoldSerializer extends DefaultSerializer {
  readonly arrays: Uint8Array[] = [];

  _writeHostObject(array: ArrayBufferView): void {
    const kind = ARRAYS.findIndex((known) => array.constructor === known);
    if (kind < 0) throw new Error(`A ${array.constructor.name} cannot be stored.`);
    this.writeUint32(kind);
    this.writeDouble(array.byteLength / ARRAYS[kind]!.BYTES_PER_ELEMENT);
    this.arrays.push(bytesOf(array));
  }
}

class FoldDeserializer extends Deserializer {
  constructor(
    graph: Uint8Array,
    private readonly fill: (array: Uint8Array) => void,
  ) {
    super(graph);
  }

  _readHostObject(): ArrayBufferView {
    const array = new ARRAYS[this.readUint32()]!(this.readDouble());
    this.fill(bytesOf(array));
    return array;
  }
}

export function imageOf(fold: SessionFold): FoldImage {
  const parts = partsOf(fold);
  const readers = [...parts.keys()].filter((part) => part.readBytes);
  const readBytes = readers[0]!.readBytes;
  const serializer = new FoldSerializer();
  try {
    for (const part of readers) part.readBytes = null;
    serializer.writeHeader();
    serializer.writeValue([fold, parts]);
  } finally {
    for (const part of readers) part.readBytes = readBytes;
  }
  return { graph: serializer.releaseBuffer(), arrays: serializer.arrays };
}

/** `fill` is given an array for each of the image's, in their order. */
export function foldOfImage(
  graph: Uint8Array,
  fill: (array: Uint8Array) => void,
  readBytes: ReadBytes,
): SessionFold {
  const deserializer = new FoldDeserializer(graph, fill);
  deserializer.readHeader();
  const [fold, parts] = deserializer.readValue() as [SessionFold, Map<Part, number>];
  for (const [part, kind] of parts) {
    Object.setPrototypeOf(part, PROTOTYPES[kind]!);
    if (part.readBytes === null) part.readBytes = readBytes;
  }
  return fold;
}
