import { ApiError, isMissing } from "../api/client";
import { complete, outcomeOf, poll, requestCancel } from "../api/operations";
import type { Fields } from "../values";
import { nameOf } from "./address";
import type { Job } from "./create";
import { memoOf, requireSameWorld } from "./state";

/** Returns once the resource is gone, whoever deleted it. */
export async function remove(job: Job, state: Fields): Promise<void> {
  const { api, kind, address, task } = job;
  const path = nameOf(kind, address);
  const memo = memoOf(state);
  // Until its operation is done, a resource that is missing now can still appear.
  if (memo?.operation) {
    await requestCancel(api, memo.operation, task);
    await outcomeOf(api, { name: memo.operation }, task);
  }

  const send = async (): Promise<void> =>
    complete(api, await api.send({ method: "DELETE", path, query: kind.deleteQuery }, task), task);
  try {
    await send().catch(async (error) => {
      if (!(await waitOutRefusal(job, error))) throw error;
      await send();
    });
  } catch (error) {
    if (!isMissing(error)) throw error;
    if (!memo) requireSameWorld(path, false, api.config);
  }
}

/** The API refuses to delete what is on its way between two states. True if that was the reason, and is now over. */
async function waitOutRefusal({ api, kind, address, task }: Job, error: unknown): Promise<boolean> {
  if (!(error instanceof ApiError && error.reason === "FAILED_PRECONDITION")) return false;
  const isSteady = (live: Fields): boolean => {
    if (!kind.transient.includes(kind.stateOf(live))) return true;
    task.report.status(`Waiting while the ${kind.noun} is ${kind.stateOf(live)}`);
    return false;
  };
  await poll(api, nameOf(kind, address), isSteady, task);
  return true;
}
