import type { ComponentChildren, JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { capital } from '../../shared/core/words.ts';
import type { Notice } from '../../shared/rules/limbo/status.ts';
import { compass, distance, ORIGIN } from '../../shared/space/vector.ts';
import { THINGS_DIALOG } from '../adventure/offers.tsx';
import { JOURNAL_DIALOG } from '../adventure/story-banners.tsx';
import { useSession } from '../session/context.ts';
import { DialogButton } from '../ui/buttons.tsx';
import { Pairs, Send, Swatch } from '../ui/controls.ts';
import { holderName, mediumName, noticeText, substanceName, yards } from '../ui/words.ts';
import { OtherClaims } from './action-bar.tsx';
import { StandingOrders } from './standing-orders.tsx';
import { Surroundings } from './surroundings.tsx';

function Holder(): ComponentChildren {
  const { view, self } = useSession();
  const hold = view.holds[self.heldBy ?? ''];
  if (!hold) return self.source === 'stable' ? 'Nobody: it is stabilised' : 'Nobody';
  const velocity = view.frames[hold.island]?.velocity ?? ORIGIN;
  return (
    <>
      {hold.holder === self.id ? 'You' : capital(holderName(view, hold))}, {yards(hold.radiusYd)}
      <span class="faint">{distance(velocity, ORIGIN) > 0 ? `, drifting ${compass(velocity)}` : ', not drifting'}</span>
      {(self.source === 'raw' || self.source === 'pocket') && (
        <div class="warning">Claimed, but not yet shaped here</div>
      )}
    </>
  );
}

function Stakes(): JSX.Element | null {
  const { view, self } = useSession();
  if (!self.stakes) return null;
  const hold = view.holds[self.stakes.hold];
  const names = self.stakes.exposed.map((id) => (id === self.id ? 'you' : (view.creatures[id]?.name ?? '')));
  return (
    <p class="faint">
      If {hold?.holder === self.id ? 'you drop' : `${holderName(view, hold)} drops`} the hold,{' '}
      {new Intl.ListFormat('en').format(names)} {names.length > 1 || names[0] === 'you' ? 'are' : 'is'} exposed.
    </p>
  );
}

export function StatusCard(): JSX.Element {
  const { view, self, tick } = useSession();
  const { sheet } = self;
  const line = (notice: Notice): JSX.Element => <div class={notice.tone}>{noticeText(notice, tick)}</div>;
  const stats = { IQ: sheet.iq, Will: sheet.will, HT: sheet.ht, DR: self.dr, Move: self.move, Dodge: self.dodge };
  return (
    <>
      {self.conditions.length > 0 && <p class="danger">{capital(self.conditions.join(', '))}</p>}
      <Pairs
        class="pairs status"
        aria-label="Status"
        values={{
          'What am I in?': (
            <>
              <Swatch of={self.medium} /> {capital(mediumName(self))}
              {self.ground ? `, on ${substanceName(self.ground)}` : ', afloat'}
              {self.feature && ` (${self.feature})`}
            </>
          ),
          'Who holds it?': <Holder />,
          'What does it do?': self.effects.map(line),
          'What is next?': self.next.map(line),
        }}
      />
      {self.trickBonus !== 0 && (
        <div class="row">
          <span class="grow warning">{signed(self.trickBonus)} on the next attack or defence</span>
          <Send command={{ do: 'spendEdge' }}>Used</Send>
        </div>
      )}
      <div class="row buttons">
        {[THINGS_DIALOG, JOURNAL_DIALOG].map(
          (dialog) =>
            dialog.isFor?.(view) && (
              <DialogButton key={dialog} icon={dialog.icon} dialog={dialog}>
                {dialog.title}
              </DialogButton>
            ),
        )}
      </div>
      <Stakes />
      <OtherClaims />
      <Surroundings />
      <Pairs values={stats} />
      <StandingOrders />
    </>
  );
}
