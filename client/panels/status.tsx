import type { JSX } from 'preact';
import type { Notice } from '../../shared/protocol/view.ts';
import { discAt, touches } from '../../shared/space/disc.ts';
import { onPlane } from '../../shared/space/leg.ts';
import { compass, distance, ORIGIN, subtract } from '../../shared/space/vector.ts';
import { chosenRadius, claim } from '../claiming.ts';
import { momentOf, positionIn } from '../../shared/protocol/moment.ts';
import { capital, holderName, noticeText, substanceName, yards } from '../words.ts';
import { Check, Swatch, type SelfProps } from './parts.tsx';

function Notices({ notices, tick }: { notices: Notice[]; tick: number }): JSX.Element {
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
  if (!hold) return <dd>Nobody</dd>;
  const velocity = screen.frames[hold.island]?.velocity ?? ORIGIN;
  return (
    <dd>
      {hold.holder === self.id ? 'You' : capital(holderName(screen, hold))}, {yards(hold.radiusYd)}
      <span class="faint">{distance(velocity, ORIGIN) > 0 ? `, drifting ${compass(velocity)}` : ', not drifting'}</span>
      {self.source === 'raw' && <div class="warning">Claimed, but not yet shaped here</div>}
    </dd>
  );
}

/** Holds that a claim from here would touch, and the way back to the haven. */
function Nearby({ session, screen, self }: SelfProps): JSX.Element | null {
  const moment = momentOf(screen, session.connection.tick.value);
  const at = positionIn(moment, self.id);
  if (!at) return null;
  const own = screen.holds[self.hold?.id ?? ''];
  const rivals = moment.land.holds.filter(
    ({ hold, disc }) =>
      hold.id !== self.heldBy &&
      !(own && hold.island === own.island && hold.rank >= own.rank) &&
      touches(disc, discAt(at, chosenRadius(session, self))),
  );
  const toHaven = screen.plane.haven && subtract(onPlane(screen.frames, screen.plane.haven, moment.tick), at);
  const offHaven = !moment.land.holds.some(({ hold, disc }) => hold.haven && touches(disc, discAt(at, 0)));
  return (
    <>
      {toHaven && offHaven && (
        <div class="row">
          <span class="faint grow">
            The haven is {yards(distance(toHaven, ORIGIN))} {compass(toHaven)}.
          </span>
          {screen.plane.rulings.fallenReturn && (
            <button type="button" onClick={() => void session.send({ do: 'goHome', as: self.id })}>
              Return there
            </button>
          )}
        </div>
      )}
      {rivals.length > 0 && (
        <details>
          <summary>Other holds within reach ({rivals.length})</summary>
          {rivals.map(({ hold }) => (
            <div key={hold.id} class="row">
              <span class="grow">
                {capital(holderName(screen, hold))}, {yards(hold.radiusYd)}
              </span>
              <button type="button" onClick={() => claim(session, hold.id)}>
                Claim against it
              </button>
            </div>
          ))}
        </details>
      )}
    </>
  );
}

export function StatusCard(props: SelfProps): JSX.Element {
  const { session, self } = props;
  const { sheet } = self;
  const tick = session.connection.tick.value;
  const stats = { IQ: sheet.iq, Will: sheet.will, HT: sheet.ht, DR: self.dr, Move: self.move, Dodge: self.dodge };
  return (
    <>
      {self.conditions.length > 0 && <p class="danger">{capital(self.conditions.join(', '))}</p>}
      <dl class="pairs status" aria-label="Status">
        <div>
          <dt>What am I in?</dt>
          <dd>
            <Swatch of={self.medium} />{' '}
            {capital(`${self.source === 'shaped' ? '' : 'raw '}${substanceName(self.medium)}`)}
            {self.ground ? `, on ${substanceName(self.ground)}` : ', afloat'}
          </dd>
        </div>
        <div>
          <dt>Who holds it?</dt>
          <Holder {...props} />
        </div>
        <div>
          <dt>What does it do?</dt>
          <Notices notices={self.effects} tick={tick} />
        </div>
        <div>
          <dt>What is next?</dt>
          <Notices notices={self.next} tick={tick} />
        </div>
      </dl>
      <Nearby {...props} />
      <Check
        checked={self.claimInDanger}
        onChange={(claimInDanger) => void session.send({ do: 'orders', as: self.id, claimInDanger })}
      >
        Claim by myself when in danger
      </Check>
      <dl class="stats">
        {Object.entries(stats).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
