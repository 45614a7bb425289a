import { Config } from "@pulumi/pulumi";
import { fromEnvironment, type Setting } from "../settings";
import { PACKAGE } from "../tokens";

const stack = new Config(PACKAGE);
const text = (key: Setting): string | undefined => stack.get(key) ?? fromEnvironment(key);

/** The default provider's settings, from the stack's configuration or else the environment. */
export const config: {
  readonly appendUserAgent: string | undefined;
  readonly disablePartnerName: boolean | undefined;
  readonly partnerName: string | undefined;
  readonly project: string | undefined;
  readonly region: string | undefined;
  readonly zone: string | undefined;
} = {
  get appendUserAgent() {
    return text("appendUserAgent");
  },
  get disablePartnerName() {
    return stack.getBoolean("disablePartnerName");
  },
  get partnerName() {
    return text("partnerName");
  },
  get project() {
    return text("project");
  },
  get region() {
    return text("region");
  },
  get zone() {
    return text("zone");
  },
};
