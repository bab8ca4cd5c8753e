import type { JSX } from 'preact';
import { signed } from '../../shared/core/log.ts';
import { capital } from '../../shared/core/words.ts';
import type { Notice } from '../../shared/rules/limbo/status.ts';
import { compass, distance, ORIGIN } from '../../shared/space/vector.ts';
import type { SelfProps } from '../session/session.ts';
import { SHEET_DIALOG } from '../sheet/sheet-card.tsx';
import { Stats } from '../sheet/stats.tsx';
import { Button, Send } from '../ui/buttons.tsx';
import { Swatch } from '../ui/substances.tsx';
import { holderName, noticeText, substanceName, yards } from '../ui/words.ts';
import { StandingOrders } from './standing-orders.tsx';
import { Surroundings } from './surroundings.tsx';

function StatusLines({ notices, tick }: { notices: Notice[]; tick: number }): JSX.Element {
  return (
    <dd>
      {notices.map((notice, index) => (
        <div key={index} class={notice.tone}>
          {noticeText(notice, tick)}
        </div>
      ))}
    </dd>
  );
}

function Holder({ screen, self }: SelfProps): JSX.Element {
  const hold = screen.holds[self.heldBy ?? ''];
  if (!hold) return <dd>{self.source === 'stable' ? 'Nobody: it is stabilised' : 'Nobody'}</dd>;
  const velocity = screen.frames[hold.island]?.velocity ?? ORIGIN;
  return (
    <dd>
      {hold.holder === self.id ? 'You' : capital(holderName(screen, hold))}, {yards(hold.radiusYd)}
      <span class="faint">{distance(velocity, ORIGIN) > 0 ? `, drifting ${compass(velocity)}` : ', not drifting'}</span>
      {(self.source === 'raw' || self.source === 'pocket') && (
        <div class="warning">Claimed, but not yet shaped here</div>
      )}
    </dd>
  );
}

function Stakes({ screen, self }: SelfProps): JSX.Element | null {
  if (!self.stakes) return null;
  const hold = screen.holds[self.stakes.hold];
  const names = self.stakes.exposed.map((id) => screen.creatures[id]?.name ?? '');
  return (
    <p class="faint">
      If {hold?.holder === self.id ? 'you drop' : `${holderName(screen, hold)} drops`} the hold,{' '}
      {new Intl.ListFormat('en').format(names)} {names.length > 1 ? 'are' : 'is'} exposed.
    </p>
  );
}

export function StatusCard(props: SelfProps): JSX.Element {
  const { session, self } = props;
  const { sheet } = self;
  const tick = session.tick;
  const stats = { IQ: sheet.iq, Will: sheet.will, HT: sheet.ht, DR: self.dr, Move: self.move, Dodge: self.dodge };
  return (
    <>
      {self.conditions.length > 0 && <p class="danger">{capital(self.conditions.join(', '))}</p>}
      <dl class="pairs status" aria-label="Status">
        <div>
          <dt>What am I in?</dt>
          <dd>
            <Swatch of={self.medium} /> {capital(`${self.source === 'raw' ? 'raw ' : ''}${substanceName(self.medium)}`)}
            {self.ground ? `, on ${substanceName(self.ground)}` : ', afloat'}
            {self.feature && ` (${self.feature})`}
          </dd>
        </div>
        <div>
          <dt>Who holds it?</dt>
          <Holder {...props} />
        </div>
        <div>
          <dt>What does it do?</dt>
          <StatusLines notices={self.effects} tick={tick} />
        </div>
        <div>
          <dt>What is next?</dt>
          <StatusLines notices={self.next} tick={tick} />
        </div>
      </dl>
      {self.edge !== 0 && (
        <div class="row">
          <span class="grow warning">{signed(self.edge)} on the next attack or defence</span>
          <Send command={{ do: 'spendEdge', as: self.id }}>Used</Send>
        </div>
      )}
      <Stakes {...props} />
      <Surroundings {...props} />
      <StandingOrders {...props} />
      <div class="row">
        <Stats values={stats} />
        <Button run={() => (session.dialog.value = SHEET_DIALOG)}>Sheet</Button>
      </div>
    </>
  );
}
