import { ByteStore, type Budget } from './byte-store';

export interface SseEvent {
  /** `message` unless the event names another. */
  type: string;
  /** Only if this event has one of its own. */
  id?: string;
  retry?: number;
  /** The `data` lines, joined by line feeds. A number is the size of data that was too large to hold. */
  data: Buffer | number;
}

const LF = 0x0a;
const CR = 0x0d;
const LINE_FEED = Buffer.from([LF]);
const BOM = '\xef\xbb\xbf';
/** As much of a line as is read as text. Only data may be longer. */
const MAX_HEAD_BYTES = 8192;

/** Splits an event stream as bytes: decoding it first would change the size of anything but valid UTF-8. */
export class SseParser {
  private readonly data: ByteStore;
  private fields: Omit<Partial<SseEvent>, 'data'> = {};
  private head = '';
  private inData = false;
  private hasData = false;
  private afterCr = false;
  private firstLine = true;

  constructor(
    budget: Budget,
    private readonly onEvent: (event: SseEvent) => void,
  ) {
    this.data = new ByteStore(budget);
  }

  push(chunk: Buffer): void {
    let [cr, lf] = [chunk.indexOf(CR), chunk.indexOf(LF)];
    for (let at = 0; at < chunk.length;) {
      if (this.afterCr && chunk[at] === LF) at++;
      this.afterCr = false;
      if (cr >= 0 && cr < at) cr = chunk.indexOf(CR, at);
      if (lf >= 0 && lf < at) lf = chunk.indexOf(LF, at);
      const end = cr < 0 || lf < 0 ? Math.max(cr, lf) : Math.min(cr, lf);
      this.addToLine(chunk.subarray(at, end < 0 ? undefined : end));
      if (end < 0) return;
      this.endLine();
      this.afterCr = end === cr;
      at = end + 1;
    }
  }

  /** An unfinished event is never delivered. */
  discard(): void {
    this.data.clear();
  }

  private addToLine(bytes: Buffer): void {
    if (this.inData) return this.data.add(bytes);
    const before = this.head.length;
    this.head += bytes.toString('latin1', 0, MAX_HEAD_BYTES - before);
    const name = this.firstLine && this.head.startsWith(BOM) ? `${BOM}data:` : 'data:';
    // The byte after the colon tells where the value starts.
    if (!this.head.startsWith(name) || this.head.length === name.length) return;
    this.beginData();
    this.data.add(bytes.subarray(name.length + (this.head[name.length] === ' ' ? 1 : 0) - before));
  }

  private beginData(): void {
    if (this.hasData) this.data.add(LINE_FEED);
    this.inData = this.hasData = true;
  }

  private endLine(): void {
    const line = this.firstLine && this.head.startsWith(BOM) ? this.head.slice(BOM.length) : this.head;
    if (line === '') this.dispatch();
    else if (!this.inData) this.takeField(Buffer.from(line, 'latin1').toString());
    this.head = '';
    this.inData = this.firstLine = false;
  }

  private takeField(line: string): void {
    const [name = ''] = line.split(':', 1);
    const value = line.slice(name.length + 1).replace(/^ /, '');
    if (name === 'data') this.beginData();
    else if (name === 'event') this.fields.type = value;
    else if (name === 'id' && !value.includes('\0')) this.fields.id = value;
    else if (name === 'retry' && /^\d+$/.test(value)) this.fields.retry = Number(value);
  }

  private dispatch(): void {
    const { fields, hasData } = this;
    this.fields = {};
    this.hasData = false;
    if (!hasData && Object.keys(fields).length === 0) return;
    this.onEvent({ ...fields, type: fields.type || 'message', data: this.data.take() });
  }
}
