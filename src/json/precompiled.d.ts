// The type of each `#validators/NAME`, which the build compiles from conformance/schemas/v1/NAME.schema.json.
import type { Validator } from "./schema";

declare const validate: Validator;
export = validate;
