// What a scripted agent says that its turn has used.
import { SUCCEED } from './run.js';

export const USED = { input_tokens: 1000, output_tokens: 200, cost_usd: 0.1 };
export const USAGE_LINE = `INTENT_USAGE: ${JSON.stringify(USED)}`;
export const PAID = { ...SUCCEED, say: `Done.\n${USAGE_LINE}\n` };
