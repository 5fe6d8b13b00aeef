import { scanProject } from '../../adapters/scan/index.js';
import { locate } from '../../adapters/store/workspace.js';
import type { Context } from '../../domain/context.js';
import type { Codebase, Package, Spec } from '../../domain/shapes/spec.js';

export interface ScanResult {
  root: string;
  codebase: Codebase;
}

export async function scanCodebase(ctx: Context): Promise<ScanResult> {
  const { root } = locate(ctx);
  return { root, codebase: await scanProject(root) };
}

/**
 * The fields for which a spec has a value. Those that it gives as `unknown` are dropped, so that the scan's
 * are used.
 */
function stated<T extends object>(findings: T): Partial<T> {
  const entries = Object.entries(findings).filter(([, value]) => value !== 'unknown');
  return Object.fromEntries(entries) as Partial<T>;
}

/**
 * The packages that the scan finds, each overlaid with what the spec says about it. A package that was added
 * to the spec by hand is kept too.
 */
function currentPackages(scanned: readonly Package[], inSpec: readonly Package[]): Package[] {
  const isSame = (a: Package, b: Package) => a.path === b.path && (!b.manifest || a.manifest === b.manifest);
  const found = scanned.map((now) => {
    const earlier = inSpec.find((other) => isSame(now, other)) ?? {};
    return { ...now, ...stated(earlier), sources: now.sources };
  });
  // The scan gives each package a manifest, so one with none was written by hand.
  const byHand = inSpec.filter((other) => !other.manifest && !scanned.some((now) => isSame(now, other)));
  return [...found, ...byHand];
}

/**
 * The spec's description of the codebase, with its gaps filled by a fresh scan. An imported plan is often
 * older than its project.
 */
export async function currentCodebase(root: string, { codebase }: Spec): Promise<Codebase> {
  const scanned = await scanProject(root);
  const packages = currentPackages(scanned.packages ?? [], codebase.packages ?? []);
  return { ...scanned, ...stated(codebase), packages: packages.length > 0 ? packages : undefined };
}
