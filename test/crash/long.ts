// Kills the server 100 times under load: npm run crash
import { crashOften } from './crash.ts';

const result = await crashOften(100);
console.log(result);
process.exit(result.lost + result.doubled + result.wentBack > 0 ? 1 : 0);
