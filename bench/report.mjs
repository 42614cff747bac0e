// What the parts of the benchmark share: quantiles, and figures set beside their targets.
import { cpus } from 'node:os';

export const MACHINE = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

export const rounded = (value) => Number(value.toFixed(2));

/** `met` is undefined for a target that could not be measured. */
export function judge(what, figure, target, met) {
  return { what, figure, target, verdict: met === undefined ? 'not measured' : met ? 'met' : 'missed' };
}

export function printTargets(targets) {
  for (const { what, figure, target, verdict } of targets)
    console.log(`${what}: ${figure} (target: ${target}): ${verdict}`);
}

export function failOnMiss(targets) {
  if (targets.some(({ verdict }) => verdict === 'missed')) process.exitCode = 1;
}
