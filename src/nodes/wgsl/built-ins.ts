const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

export const FRAGMENT_ONLY: ReadonlySet<string> = words(`
  discard dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine
  textureSample textureSampleBias textureSampleCompare`);

const FUNCTIONS = words(`
  abs acos acosh all any arrayLength asin asinh atan atan2 atanh bitcast ceil clamp cos cosh countLeadingZeros
  countOneBits countTrailingZeros cross degrees determinant distance dot dot4I8Packed dot4U8Packed exp exp2 extractBits
  faceForward firstLeadingBit firstTrailingBit floor fma fract frexp insertBits inverseSqrt ldexp length log log2 max
  min mix modf normalize pow quantizeToF16 radians reflect refract reverseBits round saturate select sign sin sinh
  smoothstep sqrt step tan tanh transpose trunc textureDimensions textureGather textureLoad textureNumLevels
  textureSampleBaseClampToEdge textureSampleGrad textureSampleLevel`);

const TYPES_AND_PACKING =
  /^(?:bool|[fiu]32|array|ptr|sampler|texture_2d|vec[234][fiu]?|mat[234]x[234]f?|(?:un)?pack[24]x\w+)$/;

/** A function or a type that every shader has. */
export function isBuiltIn(name: string): boolean {
  return FUNCTIONS.has(name) || FRAGMENT_ONLY.has(name) || TYPES_AND_PACKING.test(name);
}

export const KEYWORDS: ReadonlySet<string> = words(`
  alias break case const const_assert continue continuing default diagnostic else enable false fn for if let loop
  override requires return struct switch true var while`);

/** WGSL keeps these for later, and allows them nowhere. */
export const RESERVED: ReadonlySet<string> = words(`
  NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch class
  co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval
  constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export
  extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl
  implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut
  mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of
  operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public
  readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static
  static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef typeid
  typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield`);
