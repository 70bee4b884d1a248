/** How much an agent is used by people. What it does unattended comes from its own config. */
export interface Workload {
  people: number;
  /** For each person. */
  sessionsPerDay: number;
  requestsPerSession: number;
  daysPerMonth: number;
}

export const DEFAULT_WORKLOAD: Workload = { people: 1, sessionsPerDay: 6, requestsPerSession: 40, daysPerMonth: 21 };

export function sessionsPerMonth({ people, sessionsPerDay, daysPerMonth }: Workload): number {
  return people * sessionsPerDay * daysPerMonth;
}

export function requestsPerMonth(workload: Workload): number {
  return sessionsPerMonth(workload) * workload.requestsPerSession;
}
