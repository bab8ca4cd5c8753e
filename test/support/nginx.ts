import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startDaemon } from './daemons.ts';
import { ROOT, scratchFolder } from './server.ts';

function swap(text, shown, real) {
  if (!text.includes(shown)) throw new Error(`docs/service.md no longer shows: ${shown}`);
  return text.replace(shown, real);
}

/** Runs the block that docs/service.md shows, with only its addresses and its certificate changed. */
export async function startNginx(port, servers, { tls = true } = {}) {
  const folder = scratchFolder();
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', 'key.pem'];
  execFileSync('openssl', ['req', '-x509', ...subject, ...key, '-out', 'cert.pem'], { cwd: folder, stdio: 'pipe' });

  let [, block] = /```nginx\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/service.md'), 'utf8'));
  const [line] = /server [\d.]+:.*;/.exec(block);
  block = swap(block, 'listen 443 ssl;', `listen 127.0.0.1:${port}${tls ? ' ssl' : ''};`);
  block = swap(block, line, servers.map(({ origin }) => swap(line, '127.0.0.1:2567', new URL(origin).host)).join(''));
  block = swap(block, '/etc/ssl/limbo/fullchain.pem', 'cert.pem');
  block = swap(block, '/etc/ssl/limbo/privkey.pem', 'key.pem');
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${process.getuid() === 0 ? 'user root;' : ''} daemon off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log access.log; ${scratch.join(' ')}\n${block} }`,
  );
  process.env.PATH += ':/usr/sbin';
  const daemon = await startDaemon('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    folder,
    ready: /start worker process \d/,
  });
  return {
    ...daemon,
    origin: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    certificate: join(folder, 'cert.pem'),
    accessLog: () => readFileSync(join(folder, 'access.log'), 'utf8'),
  };
}
