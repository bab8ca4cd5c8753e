// A module hook that plants one fault in the source as it is loaded. No file is changed.
let fault;

export function initialize(data) {
  fault = data;
}

export async function load(url, context, nextLoad) {
  const loaded = await nextLoad(url, context);
  if (!url.endsWith(`/${fault.file}`)) return loaded;
  return { ...loaded, source: String(loaded.source).replace(fault.sound, fault.faulty) };
}
