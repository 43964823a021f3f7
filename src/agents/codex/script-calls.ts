import { parse, type AnyNode, type CallExpression, type MemberExpression, type Program } from "acorn";
import { ancestor, simple } from "acorn-walk";
import type { InnerCall } from "../../history/history-format";
import { causeOf } from "../../text/cause";

/** The value of an expression that only running the script would give. */
const UNKNOWN = Symbol("unknown");

type Constants = ReadonlyMap<string, unknown>;

/** The calls that a script of code mode spells out, whether or not it came to make them. The script is never run. */
export function callsInScript(script: string): InnerCall[] {
  try {
    const program = parse(script, { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true });
    const constants = constantsOf(program);
    const calls: InnerCall[] = [];
    ancestor(program, {
      Identifier(node, _, ancestors) {
        if (node.name === "tools") calls.push(callAt(ancestors as AnyNode[]));
      },
      MemberExpression(node, _, ancestors) {
        const isGlobal = node.object.type === "Identifier" && node.object.name === "globalThis";
        if (isGlobal && propertyOf(node, constants) === "tools") calls.push(callAt(ancestors as AnyNode[]));
      },
    });
    return calls;

    /** The last of the nodes is `tools`, and the others lie around it. */
    function callAt(nodes: readonly AnyNode[]): InnerCall {
      const [tools, member, call] = nodes.slice(-3).reverse();
      const name = member?.type === "MemberExpression" && member.object === tools && propertyOf(member, constants);
      const shown = { input: script.slice((call ?? member)?.start, (call ?? member)?.end) };
      if (typeof name !== "string") return { name: "exec", input: shown, unknown: "the script computes the tool" };
      const isCalled = call?.type === "CallExpression" && call.callee === member;
      const input = isCalled ? inputOf(call, constants) : UNKNOWN;
      if (input === UNKNOWN) return { name, input: shown, unknown: "the script computes the arguments" };
      return { name, input: typeof input === "string" ? { input } : input };
    }
  } catch (error) {
    return [{ name: "exec", input: { input: script }, unknown: `the script can't be read: ${causeOf(error)}` }];
  }
}

function inputOf({ arguments: [first] }: CallExpression, constants: Constants): unknown {
  return first ? valueOf(first, constants) : {};
}

function propertyOf({ computed, property }: MemberExpression, constants: Constants): unknown {
  return !computed && property.type === "Identifier" ? property.name : valueOf(property, constants);
}

/** The names that get a value once in the whole script. An object counts only if nothing else could change it. */
function constantsOf(program: Program): Constants {
  const writes = new Map<string, number>();
  const reads = new Map<string, number>();
  const count = (counts: Map<string, number>, node: AnyNode) => {
    if (node.type === "Identifier") counts.set(node.name, (counts.get(node.name) ?? 0) + 1);
  };
  simple(program, {
    Pattern: (node) => count(writes, node),
    UpdateExpression: ({ argument }) => count(writes, argument),
    ForOfStatement: ({ left }) => count(writes, left),
    ForInStatement: ({ left }) => count(writes, left),
    Identifier: (node) => count(reads, node),
  });
  const constants = new Map<string, unknown>();
  simple(program, {
    VariableDeclarator({ id, init }) {
      if (id.type !== "Identifier" || !init || writes.get(id.name) !== 1) return;
      const value = valueOf(init, constants);
      if (typeof value !== "object" || reads.get(id.name) === 1) constants.set(id.name, value);
    },
  });
  return constants;
}

function valueOf(node: AnyNode | null, constants: Constants): unknown {
  /** Builds a value from those of some nodes, if all are known. */
  function from(nodes: readonly (AnyNode | null)[], build: (values: unknown[]) => unknown): unknown {
    const values = nodes.map((one) => valueOf(one, constants));
    return values.includes(UNKNOWN) ? UNKNOWN : build(values);
  }

  switch (node?.type) {
    case "Literal":
      return node.regex || node.bigint ? UNKNOWN : node.value;
    case "Identifier":
      return constants.has(node.name) ? constants.get(node.name) : UNKNOWN;
    case "TemplateLiteral":
      return from(node.expressions, (values) =>
        String.raw({ raw: node.quasis.map((q) => q.value.cooked ?? "") }, ...values),
      );
    case "TaggedTemplateExpression": {
      const { tag, quasi } = node;
      const isOfString =
        tag.type === "MemberExpression" && tag.object.type === "Identifier" && tag.object.name === "String";
      if (!isOfString || propertyOf(tag, constants) !== "raw") return UNKNOWN;
      return from(quasi.expressions, (values) => String.raw({ raw: quasi.quasis.map((q) => q.value.raw) }, ...values));
    }
    case "BinaryExpression":
      if (node.operator !== "+") return UNKNOWN;
      return from([node.left, node.right], ([a, b]) => (typeof a === "string" ? a + String(b) : UNKNOWN));
    case "ArrayExpression":
      return from(node.elements, (values) => values);
    case "ObjectExpression": {
      const keys = node.properties.map((one) => {
        if (one.type !== "Property") return UNKNOWN;
        return !one.computed && one.key.type === "Identifier" ? one.key.name : valueOf(one.key, constants);
      });
      if (keys.includes(UNKNOWN)) return UNKNOWN;
      const nodes = node.properties.map((one) => (one.type === "Property" ? one.value : null));
      return from(nodes, (values) => Object.fromEntries(keys.map((key, index) => [key, values[index]])));
    }
    default:
      return UNKNOWN;
  }
}
