import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { messageOf } from '../../shared/core/failure.ts';
import { PICTURE_TYPES } from '../../shared/core/picture.ts';
import { useSession } from '../session/context.ts';
import { FileButton } from '../ui/controls.ts';
import { tokenPicture } from './token-picture.ts';

/** Picks a file, makes a picture of it, by default a token's, and uploads that. It stays busy while `onPicture`'s promise is pending. */
export function PictureButton({
  onPicture,
  make = tokenPicture,
}: {
  onPicture: (hash: string) => unknown;
  make?: (file: Blob) => Promise<Blob>;
}): JSX.Element {
  const { backend } = useSession();
  const trouble = useSignal('');

  async function upload(file: File): Promise<void> {
    trouble.value = '';
    try {
      await onPicture(await backend.uploadPicture(await make(file)));
    } catch (error) {
      trouble.value = `${file.name}: ${messageOf(error)}`;
    }
  }

  return (
    <div class="stack snug">
      <FileButton accept={PICTURE_TYPES.join()} onFile={upload}>
        Choose a picture
      </FileButton>
      {trouble.value && (
        <p role="alert" class="danger">
          {trouble.value}
        </p>
      )}
    </div>
  );
}
