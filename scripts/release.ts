import { Command } from "commander";
import { pack } from "./packing";
import { root } from "./root";
import { script } from "./script";

const { out } = new Command("npm run release --")
  .description("Builds the package with the real providers' descriptions, and writes torusform-VERSION.tgz.")
  .option("--out <folder>", "where the files go", root)
  .parse()
  .opts<{ out: string }>();

script(async () => {
  console.log(`Wrote ${await pack(out)}`);
});
