// The report's data, as packing.py wrote it.

const TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function restore(block, [type, offset, length]) {
  const values = new TYPES[type](length);
  const bytes = new Uint8Array(values.buffer);
  const size = values.BYTES_PER_ELEMENT;
  for (let byte = 0; byte < size; byte++) {
    const plane = offset + byte * length;
    for (let i = 0; i < length; i++) bytes[i * size + byte] = block[plane + i];
  }
  if (type === "uint16") for (let i = 1; i < length; i++) values[i] += values[i - 1];
  return values;
}

const textOf = (id) => document.getElementById(id).textContent;
const block = await inflate(textOf("arrays"));

export const report = JSON.parse(textOf("data"), (_, value) =>
  value?.$array ? restore(block, value.$array) : value,
);
