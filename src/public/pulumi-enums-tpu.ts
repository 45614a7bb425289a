export { enums as v2 } from "../pulumi";
