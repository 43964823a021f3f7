import { InputError } from "../text/input-error";

/** A file that is empty, binary, or text that is not JSON. */
export class NotJson extends InputError {}
