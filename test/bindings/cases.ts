import { expect } from "vitest";

// Apps that the incumbent gets wrong. Each builds on a shared stack, and gives a judge of the real provider's plan:
// `r` has the planned values by id, `o` the outputs, `config` the configuration as the engine read it.

const TAINT = { key: "k", value: "v", effect: "NO_SCHEDULE" };
const SCRIPT = "#!/bin/sh\ncd ${HOME}; curl -w %{http_code} $$\ncat <<EOF\nEOF\n";

export const TEXT = {
  "quotes beside a reference": ({ tpu }) => {
    tpu("b", { description: JSON.stringify({ peer: tpu("a").name }) });
    return ({ r }) => expect(r.b.description).toBe('{"peer":"a"}');
  },
  "backslashes that spell an escape": ({ tpu }) => {
    tpu("a", { description: "D:\\tools\\new" });
    return ({ r }) => expect(r.a.description).toBe("D:\\tools\\new");
  },
  "backslashes that spell none": ({ tpu }) => {
    tpu("a", { description: "^\\d+\\.log" });
    return ({ r }) => expect(r.a.description).toBe("^\\d+\\.log");
  },
  "a script of several lines": ({ vm }) => {
    vm("a", { metadataStartupScript: "#!/bin/sh\necho up\n" });
    return ({ r }) => expect(r.a.metadata_startup_script).toBe("#!/bin/sh\necho up\n");
  },
  "several lines in a list": ({ vm }) => {
    vm("a", { tags: ["x\ny", "z"] });
    return ({ r }) => expect(r.a.tags).toEqual(["x\ny", "z"]);
  },
  "a map whose first key is for": ({ tpu }) => {
    tpu("a", { labels: { for: "training" } });
    return ({ r }) => expect(r.a.labels).toEqual({ for: "training" });
  },
  "shell braces that the user escaped": ({ vm }) => {
    vm("a", { metadataStartupScript: 'cd "$${HOME}"; echo %%{x}' });
    return ({ r }) => expect(r.a.metadata_startup_script).toBe('cd "${HOME}"; echo %{x}');
  },
  "a literal() script": ({ vm, values }) => {
    const a = vm("a", { metadataStartupScript: values.literal(SCRIPT) });
    vm("b", { metadataStartupScript: values.literal(`\${X} ${a.name} $${a.name} $\${Y} %%{z}`) });
    return ({ r }) => {
      expect(r.a.metadata_startup_script).toBe(SCRIPT);
      expect(r.b.metadata_startup_script).toBe("${X} a $a $${Y} %%{z}");
    };
  },
};

export const DYNAMIC = {
  "camelCase keys": ({ vm, iterator }) => {
    const it = iterator("disks", ["d1", "d2"]);
    vm("a", { attachedDisk: it.dynamic({ source: it.value, deviceName: it.value }) });
    return ({ r }) => expect(r.a.attached_disk.map((disk) => disk.device_name)).toEqual(["d1", "d2"]);
  },
  "inside an element of a list": ({ vm, iterator }) => {
    const it = iterator("ranges", ["/24", "/28"]);
    vm("a", { networkInterface: [{ network: "default", aliasIpRange: it.dynamic({ ip_cidr_range: it.value }) }] });
    return ({ r }) =>
      expect(r.a.network_interface[0].alias_ip_range).toMatchObject([
        { ip_cidr_range: "/24" },
        { ip_cidr_range: "/28" },
      ]);
  },
  "with a block in its content": ({ pool, iterator }) => {
    const it = iterator("gpus", ["nvidia-l4"]);
    const content = { type: it.value, count: 1, gpu_driver_installation_config: { gpu_driver_version: "LATEST" } };
    pool("a", { nodeConfig: { machineType: "g2-standard-4", guestAccelerator: it.dynamic(content) } });
    return ({ r }) =>
      expect(r.a.node_config[0].guest_accelerator).toMatchObject([
        { gpu_driver_installation_config: [{ gpu_driver_version: "LATEST" }] },
      ]);
  },
  "for a single block, present or not": ({ tpu, iterator }) => {
    tpu("a", { schedulingConfig: iterator("on", ["yes"]).dynamic({ preemptible: true }) });
    tpu("b", { schedulingConfig: iterator("off", []).dynamic({ preemptible: true }) });
    return ({ r }) => expect([r.a.scheduling_config, r.b.scheduling_config]).toEqual([[{ preemptible: true }], []]);
  },
  "inside each other": ({ vm, iterator, values }) => {
    const outer = iterator("networks", ["n1", "n2"]);
    const inner = values.namedIterator(iterator("ranges", ["/24"]), "range");
    const aliasIpRange = inner.dynamic({ ipCidrRange: inner.value, subnetworkRangeName: outer.value });
    vm("a", { networkInterface: outer.dynamic({ network: outer.value, aliasIpRange }) });
    return ({ r }) =>
      expect(r.a.network_interface.map((nic) => nic.alias_ip_range)).toEqual([
        [{ ip_cidr_range: "/24", subnetwork_range_name: "n1" }],
        [{ ip_cidr_range: "/24", subnetwork_range_name: "n2" }],
      ]);
  },
  "inside each other, the inner one reading the outer one's item": ({ core, vm, variable }) => {
    const nics = variable("nics", [{ name: "n1", ranges: ["/24", "/28"] }]);
    const outer = core.TerraformIterator.fromList(nics.listValue);
    const inner = core.TerraformIterator.fromList(outer.getList("ranges"));
    vm("a", {
      networkInterface: outer.dynamic({
        network: outer.getString("name"),
        aliasIpRange: inner.dynamic({ ipCidrRange: inner.value }),
      }),
    });
    return ({ r }) =>
      expect(r.a.network_interface).toMatchObject([
        { network: "n1", alias_ip_range: [{ ip_cidr_range: "/24" }, { ip_cidr_range: "/28" }] },
      ]);
  },
  "among plain blocks, in order": ({ vm, iterator }) => {
    const it = iterator("disks", ["d2", "d3"]);
    vm("a", { attachedDisk: [{ source: "d1" }, it.dynamic({ source: it.value }), { source: "d4" }] });
    return ({ r }) => expect(r.a.attached_disk.map((disk) => disk.source)).toEqual(["d1", "d2", "d3", "d4"]);
  },
};

export const TOKENS = {
  "Lazy for a single block": ({ pool, lazy }) => {
    pool("a", { nodeConfig: lazy({ spot: true, diskSizeGb: 50, gvnic: lazy({ enabled: true }) }) });
    return ({ r }) =>
      expect(r.a.node_config).toMatchObject([{ spot: true, disk_size_gb: 50, gvnic: [{ enabled: true }] }]);
  },
  "Lazy structs for a repeated block": ({ vm, lazy }) => {
    vm("a", { attachedDisk: lazy([{ source: "d1", deviceName: "one" }, lazy({ source: "d2", device_name: "two" })]) });
    return ({ r }) => expect(r.a.attached_disk.map((disk) => disk.device_name)).toEqual(["one", "two"]);
  },
  "a Lazy that gives nothing": ({ core, tpu, lazy }) => {
    tpu("a", {
      schedulingConfig: lazy(undefined),
      labels: lazy(undefined),
      description: core.Lazy.stringValue({ produce: () => undefined }),
    });
    return ({ r }) => expect(r.a).toMatchObject({ scheduling_config: [], labels: null, description: null });
  },
  "a variable for a single block, in either spelling or null": ({ pool, variable }) => {
    pool("a", { nodeConfig: variable("config", { machine_type: "e2-small", diskSizeGb: 50, taint: [TAINT] }).value });
    pool("b", { queuedProvisioning: variable("none", null).value });
    return ({ r }) => {
      expect(r.a.node_config).toMatchObject([{ machine_type: "e2-small", disk_size_gb: 50, taint: [TAINT] }]);
      expect(r.b.queued_provisioning).toEqual([]);
    };
  },
  "a variable for a repeated block, or for one of its items": ({ pool, variable }) => {
    pool("a", { nodeConfig: { taint: variable("taints", [TAINT, { ...TAINT, key: "l" }]).value } });
    pool("b", { nodeConfig: { taint: [{ ...TAINT, key: "first" }, variable("taint", TAINT).value] } });
    return ({ r }) =>
      expect([r.a, r.b].map((p) => p.node_config[0].taint.map(({ key }) => key))).toEqual([
        ["k", "l"],
        ["first", "k"],
      ]);
  },
  "a variable for timeouts": ({ tpu, variable }) => {
    tpu("a", { timeouts: variable("limits", { create: "5m" }).value });
    return ({ r }) => expect(r.a.timeouts.create).toBe("5m");
  },
  "a setter over a token": ({ pool, variable, lazy }) => {
    pool("a", { nodeConfig: variable("config", { machine_type: "e2-small" }).value }).nodeConfig.spot = true;
    pool("b", {
      nodeConfig: lazy({ machineType: "e2-small", gvnic: { enabled: false } }),
    }).nodeConfig.gvnic.enabled = true;
    return ({ r }) => {
      expect(r.a.node_config).toMatchObject([{ machine_type: "e2-small", spot: true }]);
      expect(r.b.node_config).toMatchObject([{ machine_type: "e2-small", gvnic: [{ enabled: true }] }]);
    };
  },
};

const CONFIG = { machineType: "e2-small", labels: { team: "ml" }, taint: [TAINT], gvnic: { enabled: true } };
const PLANNED = { machine_type: "e2-small", labels: { team: "ml" }, taint: [TAINT], gvnic: [{ enabled: true }] };

export const BORROWED = {
  "a block with sub-blocks": ({ pool }) => {
    pool("b", {
      nodeConfig: pool("a", { nodeConfig: { machineType: "e2-small", labels: { team: "ml" } } }).nodeConfig,
    });
    return ({ r }) => expect(r.b.node_config).toMatchObject([{ machine_type: "e2-small", labels: { team: "ml" } }]);
  },
  "a list of blocks": ({ pool }) => {
    pool("b", { nodeConfig: { taint: pool("a", { nodeConfig: CONFIG }).nodeConfig.taint } });
    return ({ r }) => expect(r.b.node_config[0].taint).toEqual([TAINT]);
  },
  "an item of a list": ({ pool }) => {
    pool("b", { nodeConfig: { taint: [pool("a", { nodeConfig: CONFIG }).nodeConfig.taint.get(0)] } });
    return ({ r }) => expect(r.b.node_config[0].taint).toEqual([TAINT]);
  },
  "a block, spread and changed": ({ pool }) => {
    pool("b", { nodeConfig: { ...pool("a", { nodeConfig: CONFIG }).nodeConfig, spot: true } });
    return ({ r }) => expect(r.b.node_config).toMatchObject([{ ...PLANNED, spot: true }]);
  },
  "a block, through copyOf()": ({ pool, values }) => {
    pool("b", {
      nodeConfig: values.copyOf(pool("a", { nodeConfig: CONFIG }).nodeConfig, { spot: true, taint: undefined }),
    });
    return ({ r }) => expect(r.b.node_config).toMatchObject([{ ...PLANNED, spot: true, taint: [] }]);
  },
};

export const ACCESS = {
  "a read inside a set of one": ({ bucket, output }) => {
    const rules = bucket("bkt-1", {
      lifecycleRule: [{ action: { type: "Delete" }, condition: { age: 3 } }],
    }).lifecycleRule;
    output("o", rules.get(0).action.type);
    return ({ o }) => expect(o.o).toBe("Delete");
  },
  "a read in a sub-block of a set's item": ({ google, stack, prefix, output }) => {
    const rule = [
      {
        action: "allow",
        priority: 1,
        description: "",
        preview: false,
        match: { versionedExpr: "SRC_IPS_V1", config: { srcIpRanges: ["*"] } },
      },
    ];
    const policy = new google.computeSecurityPolicy.ComputeSecurityPolicy(stack, `${prefix}a`, { name: "a", rule });
    output("o", policy.rule.get(0).match.config.srcIpRanges);
    return ({ o }) => expect(o.o).toEqual(["*"]);
  },
  "a write through get(i)": ({ vm }) => {
    const networkInterface = [{ network: "default" }];
    vm("a", { networkInterface }).networkInterface.get(0).nicType = "GVNIC";
    vm("b", { networkInterface })
      .networkInterface.get(0)
      .putAliasIpRange([{ ipCidrRange: "/24" }]);
    return ({ r }) => {
      expect(r.a.network_interface).toMatchObject([{ network: "default", nic_type: "GVNIC", alias_ip_range: [] }]);
      expect(r.b.network_interface).toMatchObject([{ nic_type: null, alias_ip_range: [{ ip_cidr_range: "/24" }] }]);
    };
  },
  "null for a block, a list, a map and a string": ({ tpu, vm }) => {
    tpu("a", { schedulingConfig: null, timeouts: null, labels: null, description: null });
    vm("b", { attachedDisk: null, tags: null, networkInterface: [{ network: "default", aliasIpRange: null }] });
    return ({ r }) => {
      expect(r.a).toMatchObject({ scheduling_config: [], timeouts: null, labels: null, description: null });
      expect(r.b).toMatchObject({ attached_disk: [], tags: null });
    };
  },
  "an override inside a block": ({ pool }) => {
    pool("a", { nodeConfig: { machineType: "e2-small" } }).addOverride("node_config.machine_type", "n2-standard-8");
    return ({ r }) => expect(r.a.node_config[0].machine_type).toBe("n2-standard-8");
  },
  "an override that adds a block": ({ tpu }) => {
    tpu("a").addOverride("scheduling_config", { preemptible: true });
    return ({ r }) => expect(r.a.scheduling_config).toEqual([{ preemptible: true }]);
  },
};

export const META = {
  "a provisioner of several lines": ({ tpu }) => {
    tpu("a", { provisioners: [{ type: "local-exec", when: "destroy", command: "echo one\necho two" }] });
    return ({ config }) =>
      expect(config.a.provisioners).toEqual([
        {
          type: "local-exec",
          expressions: { command: expect.objectContaining({ constant_value: "echo one\necho two" }) },
        },
      ]);
  },
  "a precondition": ({ core, tpu, variable }) => {
    const condition = core.Token.asString(core.Op.gte(variable("n", 1).numberValue, 1));
    tpu("a", { lifecycle: { precondition: [{ condition, errorMessage: "n too small" }] } });
    return ({ checks }) => expect(checks.a).toBe("pass");
  },
  "ignoreChanges: all": ({ tpu }) => {
    tpu("a", { lifecycle: { ignoreChanges: "all" } });
    return ({ r, text }) => {
      expect(r.a.name).toBe("a");
      expect(text).toMatch(/ignore_changes("?\s*[:=]\s*"?)all/);
    };
  },
  "replaceTriggeredBy a resource, or an attribute": ({ tpu, prefix }) => {
    const a = tpu("a");
    tpu("b", { lifecycle: { replaceTriggeredBy: [a, a.name] } });
    return ({ r, text }) => {
      expect(r.b.name).toBe("b");
      expect(text).toMatch(new RegExp(`\\[\\s*"?google_tpu_node.${prefix}a"?,\\s*"?google_tpu_node.${prefix}a.name`));
    };
  },
};
