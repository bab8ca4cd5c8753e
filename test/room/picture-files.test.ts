// Reading pictures: alone, in an exported table and in a character's file.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../shared/core/failure.ts';
import { LIMITS } from '../../shared/core/limits.ts';
import { checkPicture, pictureType } from '../../shared/core/picture.ts';
import { readAsset as readWithin } from '../../shared/files/assets.ts';
import { importCharacter } from '../../shared/files/gcs/character.ts';
import { newContents, readTableFile } from '../../shared/files/table-file.ts';
import { assetOf, png, pngOf, SAMPLES, sha256, TURNED_JPEG } from '../support/images.ts';
import { scene } from '../support/scene.ts';
import { gcsSheet } from '../support/sheets.ts';
import { writeTableFile } from '../support/at-once.ts';

const PICTURES = Object.entries({ png: png({ width: 32, height: 16 }), ...SAMPLES, 'jpeg, turned': TURNED_JPEG });
const base64 = (bytes) => Buffer.from(bytes).toString('base64');
const readAsset = (bytes) => readWithin(bytes, LIMITS.picture);
const SVG = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>');

test.each(PICTURES)('a %s is known and measured by its content, and no start of it is taken for it', (name, bytes) => {
  expect([pictureType(bytes), readAsset(bytes).hash]).toEqual([`image/${name.split(',')[0]}`, sha256(bytes)]);
  expect(() => checkPicture(bytes, { bytes: 1e6, sidePx: 31 })).toThrow('is 32 by 16 pixels, and the limit is 31');
  for (let length = 0; length < bytes.length; length++)
    expect(() => readAsset(bytes.subarray(0, length)), `${length} bytes`).toThrow(/cut short|not a PNG/);
});

test('a JPEG is measured by the frame that a decoder would use, whatever pads its marks', () => {
  const { jpeg } = SAMPLES;
  const huge = Buffer.from('ffffffc0000b08ea60ea6001011100', 'hex');
  expect(() => readAsset(Buffer.concat([jpeg.subarray(0, 2), huge, jpeg.subarray(2)]))).toThrow('60000 by 60000');
});

test('a picture with any byte changed is read or refused, and nothing else', () => {
  const changed = fc.tuple(fc.constantFrom(...PICTURES), fc.nat(), fc.nat(255));
  const isReadOrRefused = ([[, bytes], at, value]) => {
    try {
      return Boolean(readAsset(bytes.with(at % bytes.length, value)));
    } catch (error) {
      return error instanceof Failure;
    }
  };
  expect(fc.check(fc.property(changed, isReadOrRefused), { numRuns: 2000 }).counterexample).toBeNull();
});

test('a picture may be just at each limit', () => {
  const { bytes, sidePx } = LIMITS.picture;
  for (const picture of [pngOf(bytes), png({ width: sidePx })]) expect(readAsset(picture)).toEqual(assetOf(picture));
});

test.each([
  ['an SVG', assetOf(SVG), /not a PNG, JPEG or WebP/],
  ['a GIF', assetOf(Buffer.from('GIF89a\x01\0\x01\0\0\0\0;')), /not a PNG, JPEG or WebP/],
  ['too tall', assetOf(png({ height: LIMITS.largePicture.sidePx + 1 })), /8 by 4097 pixels/],
  ['too long', assetOf(pngOf(LIMITS.largePicture.bytes + 1)), /limit of 12 MB/],
  ['without pixels', assetOf(png({ width: 0, height: 8 })), /damaged/],
  ['under another’s hash', { hash: sha256(SAMPLES.jpeg), bytes: png() }, /does not match its hash/],
])('an exported table with a picture that is %s is refused', (_, asset, cause) => {
  const file = writeTableFile({ ...newContents('T', scene({}).world), assets: [asset] });
  expect(() => readTableFile(file)).toThrow(cause);
});

test('a GCS file’s portrait is passed on, and one that cannot be used costs nothing else', () => {
  const read = (portrait) => importCharacter(JSON.stringify(gcsSheet({ profile: { name: 'Odile', portrait } })));
  const plain = read(undefined);
  expect(read(base64(SAMPLES.webp))).toEqual({ ...plain, portrait: base64(SAMPLES.webp) });
  for (const [portrait, cause] of [
    [base64(SAMPLES.webp).slice(0, 40), 'The picture is damaged or cut short.'],
    ['¡not base64!', 'The picture is damaged or cut short.'],
    [{ url: 'me.png' }, 'The picture is damaged or cut short.'],
    [base64(SVG), 'The file is not a PNG, JPEG or WebP picture.'],
  ])
    expect(read(portrait)).toEqual({
      ...plain,
      portraitTrouble: cause,
      notes: plain.notes.with(0, expect.stringContaining('the portrait')),
    });
});
