import type { Args, Command, Outcome, Terminal } from './command.js';
import { usageError } from './usage-error.js';

/** What a command line means: the command, and its positionals and options by name. */
export interface Reading {
  command: Command;
  values: Record<string, unknown>;
}

export interface Call {
  json?: boolean;
  run(terminal: Terminal): Promise<Outcome>;
}

const DECIMAL_NUMBER = /^-?\d+(?:\.\d+)?$/;

export function argsOf({ command, values }: Reading): Args {
  function list(name: string): string[] | undefined {
    const given = values[name];
    return given === undefined ? undefined : [given].flat().map(String);
  }

  function text(name: string): string | undefined {
    const given = list(name);
    if (new Set(given).size > 1) throw usageError(`--${name} is given more than once.`, command);
    return given?.[0];
  }

  function number(name: string): number | undefined {
    const given = text(name);
    if (given === undefined) return undefined;
    if (!DECIMAL_NUMBER.test(given)) throw usageError(`--${name} needs a number, not "${given}".`, command);
    return Number(given);
  }

  return {
    list,
    text,
    number,
    flag: (name) => values[name] === true,
    required: (name) => text(name) ?? '',
  };
}

export function callOf(reading: Reading): Call {
  return {
    json: reading.values.json === true,
    async run(terminal) {
      const handler = await reading.command.load();
      return handler(argsOf(reading), terminal);
    },
  };
}

/** A call that only prints a text, such as help. */
export function printingCall(text: string): Call {
  return { run: async () => ({ data: { text }, text: () => text }) };
}
