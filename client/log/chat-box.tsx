import type { JSX } from 'preact';
import { LIMITS } from '../../shared/core/limits.ts';
import { useSession } from '../session/context.ts';
import { Button } from '../ui/buttons.tsx';
import { Form, Icon, Send } from '../ui/controls.ts';
import { Face } from '../ui/face.tsx';
import type { FormValues } from '../ui/form.tsx';
import dices from '~icons/lucide/dices';
import send from '~icons/lucide/send-horizontal';

export function ChatBox(): JSX.Element {
  const { view, sender, notices, choices } = useSession();
  const voice = choices.remembered<string | null>('voice', null);
  const picked = view.gm && view.self;
  const speaker = picked && voice.value === picked.id ? picked : undefined;

  // The box is emptied at once, so that the next message can be typed while this one is on its way.
  async function say(fields: FormValues, form: HTMLFormElement): Promise<void> {
    const text = fields.text('text');
    const box = form.querySelector('input');
    form.reset();
    const reply = await sender.send({ do: 'say', text, speaker: speaker?.id });
    if (reply.ok || !box) return;
    if (box.value) return notices.add(`${reply.reason} You had typed: ${text}`);
    box.value = text;
    if (!fields.refuse({ field: { path: 'text' }, ...reply })) notices.addRefusal(reply.reason, 'say');
  }

  return (
    <Form class="row chat" onSubmit={(fields, form) => void say(fields, form)}>
      {picked && (
        <Button
          class="quiet voice"
          aria-label={`Speak as ${picked.sheet.name}`}
          title={`Speak as ${picked.sheet.name}`}
          aria-pressed={speaker !== undefined}
          run={() => (voice.value = speaker ? null : picked.id)}
        >
          <Face of={picked.id} />
        </Button>
      )}
      <input
        name="text"
        class="grow"
        aria-label="Chat"
        autocomplete="off"
        required
        maxLength={LIMITS.chatLength}
        placeholder={speaker ? `${speaker.sheet.name} says…` : 'Say, /roll, /gmroll, /w or /me'}
      />
      <button type="submit" class="tile quiet">
        <Icon of={send} />
        Send
      </button>
      <Send command={{ do: 'say', text: '/roll 3d' }} class="tile quiet" icon={dices} aria-label="Roll 3d">
        3d
      </Send>
    </Form>
  );
}
