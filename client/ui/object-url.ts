import { useEffect, useMemo } from 'preact/hooks';

/** An address for a file, which lasts as long as the component shows it. */
export function useObjectUrl(file: Blob | null | undefined): string | undefined {
  const url = useMemo(() => (file ? URL.createObjectURL(file) : undefined), [file]);
  useEffect(() => () => URL.revokeObjectURL(url ?? ''), [url]);
  return url;
}
