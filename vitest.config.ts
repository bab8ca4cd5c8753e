import Icons from 'unplugin-icons/vite';
import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include, exclude },
});

/** Each takes half a minute, and `npm test` is kept under five. */
const LONG = ['test/cli/{hosting,manual}.test.ts', 'test/client/raster.test.ts', 'test/room/updates.test.ts'];

export default defineConfig({
  plugins: [Icons({ compiler: 'raw' })],
  test: {
    projects: [
      project('main', ['test/{rules,client,room,cli}/*.test.ts'], LONG),
      project('browser', ['test/browser/*.test.ts']),
      // These play at random, kill servers, damage databases and open every frozen save.
      project('slow', ['test/{swarm,crash,saves}/*.test.ts', ...LONG]),
      // These start Firefox and WebKit.
      project('engines', ['test/engines/*.test.ts']),
      // These start PostgreSQL, Redis and nginx.
      project('cluster', ['test/cluster/*.test.ts']),
      // This fetches packages.
      project('install', ['test/install/*.test.ts']),
    ],
    // These only end a test that hangs. No test passes or fails by how fast it is.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 40_000 } },
    maxWorkers: 2,
  },
});
