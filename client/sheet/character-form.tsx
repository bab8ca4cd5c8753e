// The dialogs that make and change a sheet. Their forms are fetched when they are first opened.
import { useSession } from '../session/context.ts';
import type { Dialog } from '../session/session.ts';
import { lazy } from '../ui/lazy.tsx';
import type { Previewed } from './portrait.tsx';
import type { OpenedFile } from './several-files.tsx';

const TypedForm = lazy(async () => (await import('./typed-form.tsx')).TypedForm);
const ImportForm = lazy(async () => (await import('./import-form.tsx')).ImportForm);

const SeveralFiles = lazy(async () => (await import('./several-files.tsx')).SeveralFiles);

export const filesDialog = (files: OpenedFile[]): Dialog => ({
  title: ({ gm }) => (gm ? 'Add creatures' : 'Your character'),
  Content: () => <SeveralFiles files={files} />,
});

/** Makes a creature, from nothing or from a file. */
export const characterDialog = (imported?: Previewed): Dialog => ({
  title: ({ gm }) => (gm ? 'Add a creature' : 'Your character'),
  Content: () => (imported ? <ImportForm imported={imported} /> : <TypedForm />),
});

export const EDIT_DIALOG: Dialog = {
  title: 'Change the sheet',
  aboutPlayed: true,
  Content() {
    const { self } = useSession().view;
    return self && <TypedForm editing={self} />;
  },
};
