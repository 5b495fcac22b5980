/** Where the arrays of a picture are kept: in plain memory, or in memory that other threads can see. */

type Numbers = Float32Array | Int32Array | Uint32Array | Uint8Array;

interface ArrayType<Values extends Numbers> {
  new (buffer: ArrayBufferLike): Values;
  readonly BYTES_PER_ELEMENT: number;
}

export type Memory = new (byteLength: number) => ArrayBufferLike;

export function allocate<Values extends Numbers>(memory: Memory, type: ArrayType<Values>, length: number): Values {
  return new type(new memory(length * type.BYTES_PER_ELEMENT));
}

/** Plain data with all of its arrays in that memory. Only those that are not there already are copied. */
export function movedTo<Data>(memory: Memory, data: Data): Data {
  if (typeof data !== 'object' || data === null) return data;
  if (!ArrayBuffer.isView(data))
    return Object.fromEntries(Object.entries(data).map(([key, part]) => [key, movedTo(memory, part)])) as Data;
  if (data.buffer instanceof memory) return data;
  const values = data as ArrayBufferView as Numbers;
  const copy = allocate(memory, values.constructor as ArrayType<Numbers>, values.length);
  copy.set(values);
  return copy as Data;
}
