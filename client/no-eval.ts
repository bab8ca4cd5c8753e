// Imported first. The page's policy forbids eval, which zod would otherwise try as its first shape is made.
import { z } from 'zod';

z.config({ jitless: true });
