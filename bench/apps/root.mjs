import * as google from "@cdktf/provider-google";
import * as core from "cdktf";
import workload from "./workload.cjs";

workload(core, google);
