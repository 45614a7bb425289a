require("./bare-workload.cjs")(require("cdktf"));
