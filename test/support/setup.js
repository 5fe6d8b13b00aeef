import fc from 'fast-check';
import { vi } from 'vitest';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_261_225) });

// The build defines this, and some tests load the source.
vi.stubGlobal('INTENT_VERSION', '0.0.0');
