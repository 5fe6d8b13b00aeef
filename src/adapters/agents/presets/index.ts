import type { Preset } from '../../../domain/shapes/team.js';
import type { PresetDefinition } from '../recipe.js';
import { claude } from './claude.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';

export const RECIPES: Record<Preset, PresetDefinition> = { claude, codex, gemini, opencode, copilot };
