import { createRequire } from "node:module";

// The stubs accept only messages of the protobuf library that they were built on, and pnpm lets no other package see
// it. So both libraries are loaded as @pulumi/pulumi itself would load them.
const requireAsPulumi = createRequire(require.resolve("@pulumi/pulumi"));

export const grpc: typeof import("@grpc/grpc-js") = requireAsPulumi("@grpc/grpc-js");
export const { Any }: typeof import("google-protobuf/google/protobuf/any_pb") = requireAsPulumi(
  "google-protobuf/google/protobuf/any_pb",
);
export const { Empty }: typeof import("google-protobuf/google/protobuf/empty_pb") = requireAsPulumi(
  "google-protobuf/google/protobuf/empty_pb",
);
export const { Struct }: typeof import("google-protobuf/google/protobuf/struct_pb") = requireAsPulumi(
  "google-protobuf/google/protobuf/struct_pb",
);
