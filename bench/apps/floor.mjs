import * as core from "cdktf";
import workload from "./bare-workload.cjs";

workload(core);
