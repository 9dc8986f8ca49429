import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

export const missingShaderOutput = defineFault({
  code: 'E0601',
  pass: 'shader-stages',
  title: 'Material without an output',
  explanation: 'A shader is made of the nodes that feed its output node, so a material that has none gives no shader.',
  help: 'Add a `fragment_output` or a `vertex_output` node, and wire the result into it.',
  message: (material: string, wanted: readonly string[]) =>
    `The material \`${material}\` has no \`${wanted.join('` or `')}\` node.`,
});

export const doubledShaderOutput = defineFault({
  code: 'E0602',
  pass: 'shader-stages',
  title: 'Two outputs for one stage',
  explanation: 'A stage returns one value, so a material has at most one output node of each kind, macros included.',
  help: 'Delete one of the two.',
  message: (type: string, first: string) => `There is already a \`${type}\` node, \`${first}\`.`,
});

export const wrongShaderStage = defineFault({
  code: 'E0603',
  pass: 'shader-stages',
  title: 'Node in the wrong stage',
  explanation:
    'Only the vertex stage sees the attributes of a mesh. Only the fragment stage has interpolated values, derivatives, and sampling that picks its own mip level.',
  help: 'Use the node for this stage: `frag_uv` or `vertex_uv`, for example, or `sample_texture_level` in the vertex stage.',
  message: (type: string, own: string, fed: string) =>
    `\`${type}\` works only in the ${own} stage, but it feeds the ${fed} output.`,
});

export const unspellableNumber = defineFault({
  code: 'E0604',
  pass: 'type-checking',
  title: 'Number that a shader cannot hold',
  explanation: 'Shaders compute in `f32`, and WGSL has no literal for NaN or infinity.',
  help: 'Type a number between -3.4e38 and 3.4e38.',
  message: (pin: string, value: number) => `Pin \`${pin}\` takes a finite \`f32\`, and ${value} is not one.`,
});

export const wgslSyntaxError = defineFault({
  code: 'E0605',
  pass: 'reading-nodes',
  title: 'Syntax error in shader nodes',
  explanation:
    'A `.nodes.wgsl` file is a list of `fn`, `const`, `struct`, `alias` and `var<private>` declarations. Bindings and entry points are written by the compiler.',
  help: 'Fix the WGSL at this line.',
  message: (problem: string) => `Cannot read this WGSL: ${problem}.`,
});

export const badShaderNode = defineFault({
  code: 'E0606',
  pass: 'reading-nodes',
  title: 'Declaration cannot be a shader node',
  explanation:
    'A shader node is a function that returns a value. Its pins are `f32`, `i32`, `bool` or vectors of `f32`; an input may also be `texture_2d<f32>`. Its tags are `@node`, `@default`, `@outputs` and `@conversion`.',
  help: 'Change the function or its tags, or remove `@node` to make it a helper.',
  message: (name: string, problem: string) => `\`${name}\` cannot be a shader node: ${problem}.`,
});

export const wgslNameTaken = defineFault({
  code: 'E0607',
  pass: 'reading-nodes',
  title: 'WGSL name already in use',
  explanation:
    "WGSL has no namespaces, so the standard nodes, the game's own and the generated code share one set of names.",
  help: "Rename it. A `_` at the end of a function's or a parameter's name is not part of the node's or the pin's.",
  message: (name: string, owner: string) => `The name \`${name}\` is taken by ${owner}.`,
});

export const badWgslCall = defineFault({
  code: 'E0608',
  pass: 'reading-nodes',
  title: 'Call that no shader can make',
  explanation:
    "A function can call WGSL's built-ins, the standard nodes and what any `.nodes.wgsl` file declares. WGSL has no recursion.",
  help: 'Correct the name, declare the function, or turn the recursion into a loop.',
  message: (name: string, problem: 'unknown' | 'recursive', near?: string) =>
    problem === 'unknown' ? `There is no function \`${name}\`.${didYouMean(near)}` : `\`${name}\` depends on itself.`,
});

export const badParameter = defineFault({
  code: 'E0609',
  pass: 'type-checking',
  title: 'Parameter that is not spelled out',
  explanation:
    "A parameter's name, default and range go into the generated code, so each must be typed on the node. The game sets its value, and no wire does.",
  help: 'Type a name on the node, and remove any wire into it.',
  message: (problem: 'unnamed' | 'wired', pin: string) =>
    problem === 'unnamed'
      ? 'This parameter has no name.'
      : `Pin \`${pin}\` of a parameter takes a literal, not a wire.`,
});

export const conflictingParameter = defineFault({
  code: 'E0610',
  pass: 'type-checking',
  title: 'Two parameters with one name',
  explanation: 'All the nodes with one name read one parameter, which has one type and one default.',
  help: 'Give both nodes the same type and default, or rename one.',
  message: (name: string, other: string, difference: 'type' | 'default') =>
    `The node \`${other}\` gives the parameter \`${name}\` another ${difference}.`,
});

export const unusedShaderFault = defineFault({
  code: 'W0601',
  pass: 'data-flow',
  title: 'Fault in a node that feeds no output',
  explanation: 'The node feeds no output of the material, so it is left out. The fault becomes an error once it does.',
  help: 'Mend the node or delete it.',
  message: (message: string) => `${message} It feeds no output, so it is left out.`,
});

export const unnamedTexture = defineFault({
  code: 'W0602',
  pass: 'type-checking',
  title: 'Texture without a name',
  explanation:
    'The pin gets a binding all the same, but its name is empty, so the game cannot tell what to bind there.',
  help: "Type the texture's name or path on the pin.",
  message: (pin: string) => `Pin \`${pin}\` names no texture.`,
});
