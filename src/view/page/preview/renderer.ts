import type { Bindings, ParameterMember } from '../../../emit/wgsl/bindings.ts';
import { MATRICES, plane, sphere, VERTEX_LAYOUT } from './meshes.ts';
import { LIGHTING, PLAIN_FRAGMENT, PLAIN_VERTEX, SURFACE_FORMATS } from './own-shaders.ts';

/** The sphere and the plane stand side by side, each in a square of this many pixels. */
const SIDE = 256;
export const PICTURE_SIZE = { width: 2 * SIDE, height: SIDE } as const;
const PICTURE_FORMAT = 'rgba8unorm';
const DEPTH = { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'less' } as const;
const UNIFORM_BYTES = 144;
const CHECKS = 8;

export interface Shaders {
  readonly vertex?: string | undefined;
  readonly fragment?: string | undefined;
  readonly bindings: Bindings;
  /** The fragment stage writes a material's eight outputs, and not one colour. */
  readonly isSurface: boolean;
}

/** Draws one frame, at a time in seconds and with the parameters' values. */
export type Draw = (time: number, settingOf: (parameter: ParameterMember) => readonly number[]) => Promise<ImageData>;

/**
 * Draws shaders with WebGPU, through a pipeline like a game's. Pictures are read back and not shown directly, which costs
 * little at this size and keeps a slow graphics card from being asked for more frames than it can draw.
 */
export class Renderer {
  private readonly device: GPUDevice;
  private readonly meshes: readonly GPUBuffer[];
  private readonly surfaces: readonly GPUTexture[];
  private readonly picture: GPUTexture;
  private readonly depth: GPUTexture;
  private readonly standIn: GPUTexture;
  private readonly lighting: GPURenderPipeline;

  /** Undefined if the browser has no WebGPU, or no graphics card that it trusts. */
  static async start(): Promise<Renderer | undefined> {
    const adapter = 'gpu' in navigator ? await navigator.gpu.requestAdapter() : null;
    return adapter ? new Renderer(await adapter.requestDevice()) : undefined;
  }

  private constructor(device: GPUDevice) {
    this.device = device;
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const target = (format: GPUTextureFormat, usage: number): GPUTexture =>
      device.createTexture({ size: PICTURE_SIZE, format, usage: RENDER_ATTACHMENT | usage });
    this.surfaces = SURFACE_FORMATS.map((format) => target(format, TEXTURE_BINDING));
    this.picture = target(PICTURE_FORMAT, COPY_SRC);
    this.depth = target(DEPTH.format, 0);
    this.meshes = [sphere(), plane()].map((vertices) => {
      const buffer = device.createBuffer({
        size: vertices.byteLength,
        usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST,
      });
      device.queue.writeBuffer(buffer, 0, vertices);
      return buffer;
    });

    // A material names its textures and pulsar never opens them, so a chequerboard stands in for each.
    const size = { width: CHECKS, height: CHECKS };
    const texels = Uint32Array.from({ length: CHECKS ** 2 }, (_, at) =>
      (at + Math.floor(at / CHECKS)) % 2 ? 0xff909090 : 0xffffffff,
    );
    this.standIn = device.createTexture({ size, format: 'rgba8unorm', usage: TEXTURE_BINDING | COPY_DST });
    device.queue.writeTexture({ texture: this.standIn }, texels, { bytesPerRow: 4 * CHECKS }, size);
    const module = device.createShaderModule({ code: LIGHTING });
    this.lighting = device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format: PICTURE_FORMAT }] },
    });
  }

  /** The first error in a module, with the line of code that it is in. */
  async check(code: string): Promise<string | undefined> {
    return (await this.compile(code)).error;
  }

  /** Rejects with the graphics driver's message if a shader is not valid. */
  async prepare({ vertex = PLAIN_VERTEX, fragment = PLAIN_FRAGMENT, bindings, isSurface }: Shaders): Promise<Draw> {
    const { device } = this;
    const stages = await Promise.all([this.compile(vertex), this.compile(fragment)]);
    const error = stages.find((stage) => stage.error !== undefined)?.error;
    if (error !== undefined) throw new Error(error);

    const uniform = (size: number): GPUBuffer =>
      device.createBuffer({ size, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    const { textures, block } = bindings;
    const [uniforms, parameters] = [uniform(UNIFORM_BYTES), uniform(block?.bytes ?? 0)];
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    const entries = [
      { binding: 0, visibility, buffer: {}, resource: { buffer: uniforms } },
      {
        binding: 1,
        visibility,
        sampler: {},
        resource: device.createSampler({ addressModeU: 'repeat', addressModeV: 'repeat' }),
      },
      ...textures.map(({ binding }) => ({ binding, visibility, texture: {}, resource: this.standIn.createView() })),
      ...(block ? [{ binding: block.binding, visibility, buffer: {}, resource: { buffer: parameters } }] : []),
    ];
    const layout = device.createBindGroupLayout({ entries });
    const targets = isSurface ? this.surfaces : [this.picture];
    const pipeline = await device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module: stages[0].module, buffers: [VERTEX_LAYOUT] },
      fragment: { module: stages[1].module, targets: targets.map(({ format }) => ({ format })) },
      depthStencil: DEPTH,
    });
    const group = device.createBindGroup({ layout, entries });

    return (time, settingOf): Promise<ImageData> => {
      device.queue.writeBuffer(uniforms, 0, new Float32Array([...MATRICES, time]));
      for (const member of block?.members ?? [])
        device.queue.writeBuffer(parameters, member.offset, new Float32Array(settingOf(member)));
      const commands = device.createCommandEncoder();
      this.drawMeshes(commands, targets, pipeline, group);
      if (isSurface) this.light(commands);
      return this.readBack(commands);
    };
  }

  private async compile(code: string): Promise<{ module: GPUShaderModule; error: string | undefined }> {
    this.device.pushErrorScope('validation');
    const module = this.device.createShaderModule({ code });
    await this.device.popErrorScope();
    const found = (await module.getCompilationInfo()).messages.find(({ type }) => type === 'error');
    return {
      module,
      error: found && `${found.message.split('\n')[0]}, in \`${code.split('\n')[found.lineNum - 1]?.trim()}\``,
    };
  }

  private drawMeshes(
    commands: GPUCommandEncoder,
    targets: readonly GPUTexture[],
    pipeline: GPURenderPipeline,
    group: GPUBindGroup,
  ): void {
    const pass = commands.beginRenderPass({
      colorAttachments: targets.map(cleared),
      depthStencilAttachment: {
        view: this.depth.createView(),
        depthClearValue: 1,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    for (const [at, mesh] of this.meshes.entries()) {
      pass.setViewport(at * SIDE, 0, SIDE, SIDE, 0, 1);
      pass.setVertexBuffer(0, mesh);
      pass.draw(mesh.size / VERTEX_LAYOUT.arrayStride);
    }
    pass.end();
  }

  private light(commands: GPUCommandEncoder): void {
    // The opacity is already part of the base colour's alpha, so the lighting does not bind it.
    const entries = this.surfaces.flatMap((surface, binding) =>
      LIGHTING.includes(`@binding(${binding})`) ? { binding, resource: surface.createView() } : [],
    );
    const pass = commands.beginRenderPass({ colorAttachments: [cleared(this.picture)] });
    pass.setPipeline(this.lighting);
    pass.setBindGroup(0, this.device.createBindGroup({ layout: this.lighting.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
  }

  private async readBack(commands: GPUCommandEncoder): Promise<ImageData> {
    const { width, height } = PICTURE_SIZE;
    const buffer = this.device.createBuffer({
      size: 4 * width * height,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    commands.copyTextureToBuffer({ texture: this.picture }, { buffer, bytesPerRow: 4 * width }, PICTURE_SIZE);
    this.device.queue.submit([commands.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const pixels = new Uint8ClampedArray(buffer.getMappedRange().slice(0));
    buffer.destroy();
    return new ImageData(pixels, width, height);
  }
}

function cleared(texture: GPUTexture): GPURenderPassColorAttachment {
  return { view: texture.createView(), loadOp: 'clear', storeOp: 'store' };
}
