import { z } from 'zod';

export interface CallSpec<Input extends z.ZodType = z.ZodType, Output = unknown> {
  input: Input;
  /** Never set: it only carries the type. */
  output?: Output;
}

/** Declares a call: `call({ name: z.string() }).returns<number>()`. */
export function call<Shape extends z.ZodRawShape>(
  shape: Shape,
): { returns: <Output = void>() => CallSpec<z.ZodObject<Shape>, Output> } {
  return { returns: () => ({ input: z.object(shape) }) };
}

export type CallSpecs = Record<string, CallSpec>;
export type OutputOf<Spec> = Spec extends CallSpec<z.ZodType, infer Output> ? Output : never;

/** What serves a group of calls. Each input has been validated. */
export type Handlers<Specs extends CallSpecs> = {
  [Name in keyof Specs]: (
    input: z.output<Specs[Name]['input']>,
  ) => OutputOf<Specs[Name]> | Promise<OutputOf<Specs[Name]>>;
};

export type Callers<Specs extends CallSpecs> = {
  [Name in keyof Specs]: (input: z.input<Specs[Name]['input']>) => Promise<OutputOf<Specs[Name]>>;
};
