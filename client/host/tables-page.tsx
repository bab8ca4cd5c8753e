// The first screen of someone who keeps tables, whether on a server or in the browser.
import layoutGrid from '~icons/lucide/layout-grid';
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { CROSSINGS_PANEL, PlayNow } from '../crossing/ways-in.tsx';
import { Button } from '../ui/buttons.tsx';
import { Banner, MessagePage } from '../ui/messages.tsx';
import { Choice, FirstScreen, type Panel } from './first-screen.tsx';
import { NewTable } from './new-table.tsx';
import type { Painter } from './painter/painter.ts';
import { ImportButton } from './table-cards.tsx';
import type { ListedTable, TableList } from './table-list.ts';

const NEW_TABLE = 'Run a table';
const TABLES = 'Tables';

interface TablesPageProps {
  list: TableList;
  painter: Painter;
  /** Where "Continue" leads. */
  latest?: { table: ListedTable; address: string; action: string };
  cards: ComponentChildren;
  /** What follows the cards. */
  footer: ComponentChildren;
  trouble?: string | null;
  morePanels?: Panel[];
  /** The title of a panel to start with. */
  firstPanel?: string;
}

function Outcomes({ list }: { list: TableList }): JSX.Element {
  return (
    <div class="outcomes">
      {list.outcomes.value.map((outcome) => (
        <Banner key={outcome.text} tone={outcome.failed ? 'danger' : 'good'} text={outcome.text}>
          <Button run={() => list.dismiss(outcome)}>OK</Button>
        </Banner>
      ))}
    </div>
  );
}

/** Keeps a list fresh, and tells how each change to it ended. */
export function TablesPage(props: TablesPageProps): JSX.Element {
  const { list, painter, latest, cards, footer, trouble, morePanels = [], firstPanel } = props;
  const opened = useSignal(firstPanel ?? null);
  useEffect(() => {
    // Another tab may have changed a table.
    const refresh = (): void => void (document.hidden || list.revisit());
    void list.refresh();
    document.addEventListener('visibilitychange', refresh);
    return () => document.removeEventListener('visibilitychange', refresh);
  }, [list]);
  // A success has been seen by the time that its panel closes.
  useEffect(() => list.dismissSuccess(), [opened.value]);

  const listing = list.listing.value;
  if (!listing) return <MessagePage>{list.outcomes.value[0]?.text ?? 'Opening…'}</MessagePage>;
  const tables = (
    <>
      <div class="table-cards">{cards}</div>
      <ImportButton list={list} />
      {footer}
    </>
  );
  return (
    <FirstScreen
      painter={painter}
      opened={opened}
      panels={[
        { title: NEW_TABLE, wide: true, content: <NewTable list={list} /> },
        CROSSINGS_PANEL,
        { title: TABLES, icon: layoutGrid, wide: true, content: tables },
        ...morePanels,
      ]}
      notice={trouble && <Banner tone="danger" text={trouble} />}
      outcomes={<Outcomes list={list} />}
    >
      <PlayNow />
      <Choice
        title={NEW_TABLE}
        note="Be the GM for your friends"
        action="Pick a scene"
        picture="ambush"
        leadsTo={() => (opened.value = NEW_TABLE)}
      />
      {latest ? (
        <Choice
          key={latest.table.id}
          title="Continue"
          note={latest.table.name}
          action={latest.action}
          picture={list.pictureOf(latest.table)}
          leadsTo={latest.address}
        />
      ) : (
        <Choice
          title="Continue"
          note="From a table that you exported"
          action="Import it"
          picture="journey"
          leadsTo={() => (opened.value = TABLES)}
        />
      )}
    </FirstScreen>
  );
}
