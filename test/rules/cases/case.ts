/**
 * One mistake. `make(wrong)` gives `expected`, which is "severity rule path", and nothing else; its message and fix
 * contain `says`. `make(right)` is the nearest configuration that is sound, and gives nothing at all.
 */
export const mistake = (expected, says, make, wrong, right = {}) => {
  const [severity, rule, path = ""] = expected.split(" ");
  return { severity, rule, path, says, wrong: make(wrong), right: make(right) };
};
