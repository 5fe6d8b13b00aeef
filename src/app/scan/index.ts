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

/** The findings that a spec states. One that it calls unknown is left to the scan. */
function stated<T extends object>(findings: T): Partial<T> {
  const entries = Object.entries(findings).filter(([, value]) => value !== 'unknown');
  return Object.fromEntries(entries) as Partial<T>;
}

/** The packages that exist now, each with what the spec says of it. One that only the spec lists is kept too. */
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

/** What the spec says of the codebase, filled in by a scan: an imported plan is often older than its project. */
export async function currentCodebase(root: string, { codebase }: Spec): Promise<Codebase> {
  const scanned = await scanProject(root);
  const packages = currentPackages(scanned.packages ?? [], codebase.packages ?? []);
  return { ...scanned, ...stated(codebase), packages: packages.length > 0 ? packages : undefined };
}
