// A character file's portrait, on its way to being a token.
import type { JSX } from 'preact';
import { z } from 'zod';
import { messageOf } from '../../shared/core/failure.ts';
import type { ImportedCharacter } from '../../shared/protocol/messages.ts';
import { Check } from '../ui/controls.ts';
import { useObjectUrl } from '../ui/object-url.ts';
import { tokenPicture } from './token-picture.ts';

/** A character as its preview shows it. The picture is not uploaded until the character is added. */
export interface Previewed extends Omit<ImportedCharacter, 'portrait'> {
  picture?: Blob;
}

/** Only the portrait's outline has been read, so damage to its pixels shows here. */
export async function withPicture({ portrait, ...character }: ImportedCharacter): Promise<Previewed> {
  if (portrait === undefined) return character;
  try {
    return { ...character, picture: await tokenPicture(new Blob([z.util.base64ToUint8Array(portrait)])) };
  } catch (error) {
    return { ...character, portraitTrouble: messageOf(error) };
  }
}

interface Props {
  picture: Blob;
  value: boolean;
  onChange: (isUsed: boolean) => void;
}

export function PortraitChoice({ picture, ...choice }: Props): JSX.Element {
  const url = useObjectUrl(picture);
  return (
    <div class="row">
      <img class="file-portrait" src={url} alt="The file’s portrait" />
      <Check {...choice}>Use as the token</Check>
    </div>
  );
}
