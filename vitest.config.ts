import Icons from 'unplugin-icons/vite';
import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[]) => ({
  extends: true as const,
  test: { name, include },
});

export default defineConfig({
  plugins: [Icons({ compiler: 'raw' })],
  test: {
    projects: [
      project('main', ['test/{rules,client,room,cli}/*.test.ts']),
      project('browser', ['test/browser/*.test.ts']),
      // These play at random, kill servers, damage databases and open every frozen save.
      project('slow', ['test/{swarm,crash,saves}/*.test.ts']),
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
