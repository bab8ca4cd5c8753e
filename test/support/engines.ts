// Firefox and WebKit from Debian's packages, which Playwright cannot drive. Each gets a virtual screen of its own.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { freePort, startDaemon } from './daemons.ts';
import { scratchFolder } from './server.ts';

async function daemon(program, args, options) {
  const folder = options.folder ?? scratchFolder();
  const started = await startDaemon(program, args, { ...options, folder, env: { HOME: folder, ...options.env } });
  onTestFinished(() => started.discard());
  return started;
}

async function screen() {
  const xvfb = await daemon('Xvfb', ['-displayfd', '1', '-screen', '0', '1100x800x24'], { ready: /^\d+$/m });
  return { DISPLAY: `:${/^\d+$/m.exec(xvfb.output())[0]}` };
}

const clickAt = ({ x, y }) => [
  {
    type: 'pointer',
    id: 'mouse',
    actions: [
      { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ],
  },
];

/** Over plain WebDriver. */
async function webKit() {
  const port = await freePort();
  // Its sandbox does not start as root.
  const unboxed = process.getuid() === 0 && { WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS: '1' };
  await daemon('WebKitWebDriver', [`--port=${port}`], { ready: /^/, env: { ...(await screen()), ...unboxed } });
  async function call(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await expect.poll(() => call('status')).toMatchObject({ ready: true });
  const session = `session/${(await call('session', { capabilities: {} })).sessionId}`;
  onTestFinished(() => call(session, undefined, 'DELETE'));
  await call(`${session}/window/rect`, { width: 1100, height: 800 });
  return {
    goto: (url) => call(`${session}/url`, { url }),
    evaluate: (script) => call(`${session}/execute/sync`, { script: `return ${script}`, args: [] }),
    clickAt: (point) => call(`${session}/actions`, { actions: clickAt(point) }),
    screenshot: () => call(`${session}/screenshot`),
  };
}

/** Over WebDriver BiDi, which it speaks with no driver. */
async function firefox() {
  const [port, folder] = [await freePort(), scratchFolder()];
  writeFileSync(join(folder, 'user.js'), 'user_pref("webgl.force-enabled", true);\n');
  const args = ['--profile', folder, '--remote-debugging-port', String(port), '--width', '1100', '--height', '800'];
  await daemon('firefox-esr', args, { folder, ready: /BiDi listening/, env: await screen() });
  const socket = new WebSocket(`ws://127.0.0.1:${port}/session`);
  onTestFinished(() => socket.close());
  await once(socket, 'open');
  // One call is made at a time, and no events are asked for.
  async function call(method, params) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, error, message } = JSON.parse((await once(socket, 'message'))[0]);
    if (error || result.exceptionDetails) throw new Error(`${method}: ${message ?? result.exceptionDetails.text}`);
    return result;
  }
  await call('session.new', { capabilities: {} });
  const { context } = await call('browsingContext.create', { type: 'tab' });
  return {
    goto: (url) => call('browsingContext.navigate', { context, url, wait: 'complete' }),
    evaluate: async (expression) =>
      (await call('script.evaluate', { expression, target: { context }, awaitPromise: true })).result.value,
    clickAt: (point) => call('input.performActions', { context, actions: clickAt(point) }),
    screenshot: async () => (await call('browsingContext.captureScreenshot', { context })).data,
  };
}

export const ENGINES = { WebKit: webKit, Firefox: firefox };

/** Runs in the page. The middle of the first such thing whose words match, once it can be pressed. */
function middleOf(selector, pattern) {
  for (const element of document.querySelectorAll(selector)) {
    if (element.disabled || !new RegExp(pattern).test(element.textContent.trim())) continue;
    element.scrollIntoView({ block: 'nearest' });
    const { x, y, width, height } = element.getBoundingClientRect();
    const middle = { x: x + width / 2, y: y + height / 2 };
    if (element.contains(document.elementFromPoint(middle.x, middle.y))) return middle;
  }
  return null;
}

/** One page in one of the `ENGINES`, which is closed when the test ends. */
export async function openIn(engine) {
  const driver = await ENGINES[engine]();
  const run = async (work, ...args) =>
    JSON.parse(await driver.evaluate(`Promise.resolve((${work})(...${JSON.stringify(args)})).then(JSON.stringify)`));
  return {
    ...driver,
    run,
    textOf: (selector) => () => run((wanted) => document.querySelector(wanted)?.textContent ?? '', selector),
    async click(selector, pattern = /^/) {
      let middle = null;
      async function hasSettled() {
        const before = JSON.stringify(middle);
        middle = await run(middleOf, selector, pattern.source);
        return middle !== null && JSON.stringify(middle) === before;
      }
      await expect.poll(hasSettled, { message: `${selector} ${pattern}` }).toBe(true);
      await driver.clickAt(middle);
    },
    async shot(name) {
      if (process.env.LIMBO_SHOTS)
        writeFileSync(join(process.env.LIMBO_SHOTS, `${name}.png`), await driver.screenshot(), 'base64');
    },
  };
}
