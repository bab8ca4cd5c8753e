// Files that are too long to hold. A browser keeps a large blob on its disk.

const CHUNK_BYTES = 256 * 1024;

export async function* chunksOf(file: Blob): AsyncGenerator<Uint8Array> {
  for (let start = 0; start < file.size; start += CHUNK_BYTES)
    yield new Uint8Array(await file.slice(start, start + CHUNK_BYTES).arrayBuffer());
}

export async function blobOf(texts: AsyncIterable<string>): Promise<Blob> {
  const blobs: Blob[] = [];
  for await (const text of texts) blobs.push(new Blob([text]));
  return new Blob(blobs);
}
