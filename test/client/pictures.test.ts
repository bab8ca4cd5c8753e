import { effect, signal } from '@preact/signals';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pictures } from '../../client/session/pictures.ts';

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('createImageBitmap', (file) => file.text());
});
afterEach(() => void vi.useRealTimers());

function page() {
  const fetchPicture = vi.fn(async (hash) => new Blob([hash]));
  const view = {
    creatures: { x: { token: { picture: 'shown' } } },
    roster: {},
    bench: {},
    interiors: {},
    journal: {},
    notes: {},
  };
  const online = signal(true);
  return { fetchPicture, online, pictures: new Pictures({ backend: { fetchPicture }, online, view }) };
}

test('a picture is fetched once, and whoever asked is told when it has come', async () => {
  const { fetchPicture, pictures } = page();
  const seen = [];
  effect(() => void seen.push(pictures.get('shown')?.image));
  pictures.get('shown');
  await vi.waitFor(() => expect(seen).toEqual([undefined, 'shown']));
  expect([fetchPicture.mock.calls.length, pictures.loaded.value]).toEqual([1, 1]);
});

test('after a lost line, those that are still shown are fetched again unasked, and the rest when they are asked for', async () => {
  const { fetchPicture, online, pictures } = page();
  fetchPicture.mockRejectedValueOnce(new TypeError('Failed')).mockRejectedValueOnce(new TypeError('Failed'));
  online.value = false;
  for (const hash of ['shown', 'gone']) pictures.get(hash);
  await vi.advanceTimersByTimeAsync(600_000);
  expect(fetchPicture).toHaveBeenCalledTimes(2);
  online.value = true;
  await vi.advanceTimersByTimeAsync(500);
  expect(fetchPicture.mock.calls.flat()).toEqual(['shown', 'gone', 'shown']);
  await vi.waitFor(() => expect(pictures.get('gone')?.image).toBe('gone'));
});

test('a table of 500 pictures leaves the browser lines for other requests', async () => {
  const { fetchPicture, pictures } = page();
  fetchPicture.mockReturnValue(new Promise(() => {}));
  for (let count = 0; count < 500; count++) pictures.get(`${count}`);
  await vi.advanceTimersByTimeAsync(0);
  expect(fetchPicture).toHaveBeenCalledTimes(4);
});

test('pictures that come together are shown together, and one that hangs does not keep the rest back', async () => {
  const { fetchPicture, pictures } = page();
  for (let count = 0; count < 100; count++) pictures.get(`${count}`);
  await vi.waitFor(() => expect(pictures.get('99')?.image).toBe('99'), { interval: 1 });
  expect(pictures.loaded.value).toBeLessThanOrEqual(4);
  fetchPicture.mockReturnValueOnce(new Promise(() => {}));
  for (const hash of ['hangs', 'comes']) pictures.get(hash);
  await vi.waitFor(() => expect(pictures.get('comes')?.image).toBe('comes'), { timeout: 30_000 });
});
