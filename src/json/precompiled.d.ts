// The type of each `#validators/NAME`, which the build compiles from conformance/schemas/v1/NAME.schema.json.
// `#validators/rule-inputs` differs: it is a Map of the validators of the built-in policies' `input` schemas.
import type { Validator } from "./schema";

declare const validate: Validator;
export = validate;
