// Whatever needs the player's eye right now. It queues at the top and at the foot of the map, the most urgent first, and
// the style shows as many as there is room for.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { formatDuration, secondOf } from '../../shared/core/time.ts';
import { BriefingBanner, EndingBanner, PreparingBanner, ShownBanner } from '../adventure/story-banners.tsx';
import { isRacing, RaceEnding, RaceHints } from '../crossing/lazy.ts';
import { EncounterBanner, RollCallBanner, SkipToMorning } from '../gm/lazy.ts';
import { viewNow } from '../map/input/tap.ts';
import { useSession } from '../session/context.ts';
import { isCompact } from '../session/screen.ts';
import { Banner, Button, Send } from '../ui/controls.ts';
import { noticeText } from '../ui/words.ts';
import { Hints } from './hints.tsx';
import { Prompts } from './prompts.tsx';
import { NoticeBanner } from './replies.tsx';

function TimeBanner(): JSX.Element | null {
  const session = useSession();
  const { table, gm, turns } = session.view;
  const dismissed = useSignal<string | null>(null);
  const tick = session.tick;
  if (table.skipping) {
    const { fromTick, untilTick } = table.skipping;
    return (
      <Banner text={`Skipping: ${formatDuration(secondOf(tick - fromTick))} so far.`}>
        {untilTick !== null && <progress value={tick - fromTick} max={untilTick - fromTick} />}
        {gm && <Send command={{ do: 'pause' }}>Cancel</Send>}
      </Banner>
    );
  }
  if (table.game && !table.gmPresent)
    return table.paused && isRacing(session.view) && session.view.self ? (
      <Banner tone="one-row" text="Paused.">
        <Send command={{ do: 'run', speed: 1 }} class="primary">
          Go on
        </Send>
      </Banner>
    ) : null;
  if (!gm) {
    return table.paused && !turns && !table.pretending && !session.backend.solo && !session.tool.value ? (
      <Banner
        text={
          table.gmPresent ? 'Paused until the GM runs the clock.' : 'Paused until the GM comes back and runs the clock.'
        }
      />
    ) : null;
  }
  const key = `${tick} ${gm.summary}`;
  if (!gm.summary || dismissed.value === key || session.view.story.encounter || session.view.story.ending) return null;
  return (
    <Banner text={gm.summary}>
      <SkipToMorning />
      <Button run={() => (dismissed.value = key)}>OK</Button>
    </Banner>
  );
}

function Alarm(): JSX.Element | null {
  const session = useSession();
  const { self } = session.view;
  if (!self) return null;
  const dangers = [...self.effects, ...self.next].filter(({ tone }) => tone === 'danger' || tone === 'warning');
  if (dangers.length === 0) return null;
  const notices = [...dangers.slice(0, 2), ...self.next.filter(({ tone }) => tone === 'good').slice(0, 1)];
  return (
    <Banner
      ticking
      tone={dangers[0]?.tone}
      text={notices.map((notice) => noticeText(notice, session.tick)).join(' · ')}
    />
  );
}

function ToolBanner(): JSX.Element | null {
  const session = useSession();
  const tool = session.tool.value;
  if (!tool) return null;
  const { controls, isUnsent, text, tone = 'plain' } = tool.banner(viewNow(session), session.view, session.map.camera);
  return (
    <Banner tone={`${tone} tool`} text={text}>
      {controls}
      <Button run={session.putToolAway}>{isUnsent ? 'Cancel' : 'Done'}</Button>
    </Banner>
  );
}

export function Banners(): JSX.Element {
  const { view, sender, connection, dialog, additions, tool } = useSession();
  const { table, self } = view;
  const planned = sender.planned.value;
  const queued = sender.queued.value;
  const loading = connection.loading.value;
  if (loading || !connection.online.value) {
    return (
      <div class={`banners ${loading ? '' : 'offline'}`}>
        <div class="queue">
          <NoticeBanner />
        </div>
        <div class="queue">
          {loading ? (
            <Banner tone="warning" text="Loading the map, nearest first…" />
          ) : (
            <Banner tone="danger" text="Connection lost. Trying again… Your seat is kept." />
          )}
        </div>
      </div>
    );
  }
  return (
    <div class="banners">
      <div class="queue">
        {!dialog.value && <NoticeBanner />}
        {table.fault && (
          <Banner tone="danger" text={`There was an error, so the table is paused at its last save. ${table.fault}`} />
        )}
        {queued && (
          <Banner text={`You have already acted this second. ${queued.name} waits for the next.`}>
            <Button run={() => queued.end(false)}>Cancel</Button>
          </Banner>
        )}
        {planned && (
          <Banner
            tone="warning"
            text={`The next thing that you inject or do to a creature will happen ${planned.words}.`}
          >
            <Button run={() => (sender.planned.value = null)}>Cancel</Button>
          </Banner>
        )}
        {table.pretending && (
          <Banner tone="warning" text={`You see only what the player of ${self?.sheet.name ?? 'that character'} sees.`}>
            <Send command={{ do: 'viewAs', creature: null }} class="primary">
              Back to GM
            </Send>
          </Banner>
        )}
        {view.story.encounter && <EncounterBanner />}
        {view.story.ending && view.story.race?.score ? <RaceEnding /> : <EndingBanner />}
        <TimeBanner />
        <ToolBanner />
        {view.story.rollCall && <RollCallBanner />}
      </div>
      <div class="queue">
        {!isCompact.value && <Prompts />}
        <Alarm />
        <additions.Banners />
        <ShownBanner />
        {view.gm && <BriefingBanner />}
        {view.story.preparing && !tool.value && <PreparingBanner />}
        {view.story.race && !view.gm ? <RaceHints /> : <Hints key={table.role} />}
      </div>
    </div>
  );
}
