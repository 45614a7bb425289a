import { Command } from "commander";
import { pack } from "./packing";
import { root } from "./root";
import { script } from "./script";
import { wheel } from "./wheel";

const { out } = new Command("npm run release --")
  .description("Builds the package with the real providers' descriptions, and writes its tarball and its wheel.")
  .option("--out <folder>", "where the files go", root)
  .parse()
  .opts<{ out: string }>();

script(async () => {
  const tarball = await pack(out);
  console.log(`Wrote ${tarball}`);
  console.log(`Wrote ${await wheel(tarball, out)}`);
});
