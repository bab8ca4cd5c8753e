import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';

const registry = new Registry();
const registers = [registry];
collectDefaultMetrics({ register: registry });

/** What this process is doing, for Prometheus. */
export const metrics = {
  registry,
  tables: new Gauge({ name: 'limbo_tables', help: 'Tables that have a live room', registers }),
  pages: new Gauge({ name: 'limbo_pages', help: 'Open connections', registers }),
  commands: new Counter({ name: 'limbo_orders_total', help: 'Commands received', registers }),
  faults: new Counter({ name: 'limbo_faults_total', help: 'Times that a table went back to its last save', registers }),
  saves: new Histogram({
    name: 'limbo_save_seconds',
    help: 'The time that a save takes',
    buckets: [0.001, 0.005, 0.02, 0.1, 0.5],
    registers,
  }),
};
