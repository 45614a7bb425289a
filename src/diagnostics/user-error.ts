/** A mistake in the user's input or set-up. Its message is complete, so the CLI prints no stack trace. */
export class UserError extends Error {
  override readonly name = "UserError";
}
