import { UserError } from "../../diagnostics";
import { isMissing } from "../api/client";
import { bare, filled } from "../api/forms";
import { complete, OperationFailed, outcomeOf } from "../api/operations";
import type { Kind } from "../kinds";
import { type Fields, valueAt, withValueAt } from "../values";
import { nameOf } from "./address";
import { changesBetween, patchFor } from "./changes";
import { create, type Job, Unfinished, whenCreated } from "./create";
import type { Reading } from "./read";
import { memoOf, stateOf } from "./state";

/** The patchable paths at which two sets of inputs differ. */
export function changedPatches(kind: Kind, before: Fields, after: Fields): (readonly string[])[] {
  const changes = changesBetween(kind.message, bare(kind.message, before), bare(kind.message, after));
  return kind.patchable.filter((patch) => changes.some(({ path }) => patchFor(kind, path) === patch));
}

/** Finishes an interrupted creation, patches what changed, and gives the new state. */
export async function update(job: Job, old: Reading, news: Fields): Promise<Fields> {
  const { api, kind, address, task } = job;
  const name = nameOf(kind, address);
  const memo = memoOf(old.state);
  const resumed = memo?.creation === "interrupted" ? await resume(job, memo.operation) : undefined;
  if (memo?.creation === "interrupted" && !resumed) return create(job, news);

  const gone = new UserError(`The ${kind.noun} ${name} no longer exists. Run pulumi refresh, then pulumi up.`);
  const paths = changedPatches(kind, resumed ?? old.inputs, news);
  if (paths.length > 0) {
    // The zero value of a masked field is what clears it.
    const wanted = filled(kind.message, news);
    const body = paths.reduce<Fields>((sofar, path) => withValueAt(sofar, path, valueAt(wanted, path)), {});
    const updateMask = paths.map((path) => path.join(".").replaceAll(/[A-Z]/g, "_$&").toLowerCase()).join(",");
    const operation = await api
      .send({ method: "PATCH", path: name, query: { updateMask }, body }, task)
      .catch((error) => {
        throw isMissing(error) ? gone : error;
      });
    await complete(api, operation, task);
  }
  const live = await api.find(name, task);
  if (!live) throw gone;
  return stateOf(kind, address, live, api.config);
}

/** What an interrupted creation came to: the resource, or undefined if nothing. */
async function resume(job: Job, operation?: string): Promise<Fields | undefined> {
  const { api, kind, address, task } = job;
  const outcome = operation ? await outcomeOf(api, { name: operation }, task) : undefined;
  const live = outcome?.error ? await api.find(nameOf(kind, address), task) : await whenCreated(job);
  if (!live || !outcome?.error) return live;
  throw new Unfinished(job, new OperationFailed(outcome.error).message, live, { creation: "failed" });
}
