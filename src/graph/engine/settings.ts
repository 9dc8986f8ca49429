/** What an engine project's `Pulsar/project.json` says of scripts. Plain data. */
export interface EngineSettings {
  /** Null where the engine allows all. */
  readonly allowedCapabilities: readonly string[] | null;
  /** How many instructions a shipped game lets an event run between waits. */
  readonly instructionBudget: number;
  readonly classBudgets: readonly (readonly [className: string, budget: number])[];
}

export const DEFAULT_ENGINE_SETTINGS: EngineSettings = {
  allowedCapabilities: null,
  instructionBudget: 100_000,
  classBudgets: [],
};

export function instructionBudgetOf({ instructionBudget, classBudgets }: EngineSettings, className: string): number {
  return classBudgets.find(([name]) => name === className)?.[1] ?? instructionBudget;
}

/** In a list of capabilities, this allows all. */
export const ANY_CAPABILITY = '*';
