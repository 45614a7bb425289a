require("./workload.cjs")(require("cdktf"), require("@cdktf/provider-google"));
