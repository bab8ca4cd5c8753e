import { useSignal } from '@preact/signals';
import { createContext, type JSX } from 'preact';
import { useContext, useEffect, useRef } from 'preact/hooks';
import { keyOf, type Painter, type Subject } from './painter.ts';

export const PainterContext = createContext<Painter | null>(null);

/** A scene or a table. It is painted once it comes onto the screen, and only decorates the words beside it. */
export function Picture({ of }: { of: Subject }): JSX.Element {
  const painter = useContext(PainterContext);
  const frame = useRef<HTMLSpanElement>(null);
  const url = useSignal<string | null>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void painter?.urlOf(of).then((painted) => (url.value = painted));
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, [keyOf(of)]);
  return (
    <span ref={frame} class="postcard">
      {url.value && <img alt="" src={url.value} />}
    </span>
  );
}
