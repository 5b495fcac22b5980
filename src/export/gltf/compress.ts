/** Compresses a document with KHR_mesh_quantization and EXT_meshopt_compression. It is loaded only when asked for. */
import type { Accessor, Document, Node, Primitive, WebIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { quantizeColors, quantizePositions, quantizeShares } from './quantize.ts';

const QUANTIZERS = { COLOR_0: quantizeColors, TEXCOORD_0: quantizeShares };

const floatsOf = (accessor: Accessor): Float32Array => accessor.getArray() as Float32Array;

/** The codec stores the difference from one vertex to the next, so neighbours must follow each other. */
function reorder(primitive: Primitive): void {
  const list = primitive.getIndices() as Accessor;
  const indices = new Uint32Array(list.getArray() as ArrayLike<number>);
  const [remap, count] = MeshoptEncoder.reorderMesh(indices, true, true);
  list.setArray(list.getComponentSize() === 2 ? new Uint16Array(indices) : indices);
  for (const attribute of primitive.listAttributes()) {
    const [width, values] = [attribute.getElementSize(), floatsOf(attribute)];
    const moved = new Float32Array(width * count);
    remap.forEach((to, from) => {
      for (let part = 0; to < count && part < width; part++) moved[width * to + part] = values[width * from + part];
    });
    attribute.setArray(moved);
  }
}

/** Normals and tangents are left to the codec's octahedral filter. */
function quantize(node: Node, primitive: Primitive): void {
  for (const [name, round] of Object.entries(QUANTIZERS)) {
    const attribute = primitive.getAttribute(name);
    attribute?.setArray(round(floatsOf(attribute))).setNormalized(true);
  }
  // A collider, which has no normals, stays in metres: a physics engine may not scale a shape by its node.
  if (!primitive.getAttribute('NORMAL')) return;
  const attribute = primitive.getAttribute('POSITION') as Accessor;
  const lattice = quantizePositions(floatsOf(attribute));
  if (!lattice) return;
  attribute.setArray(lattice.points).setNormalized(true);
  node.setTranslation([...lattice.origin]).setScale([lattice.scale, lattice.scale, lattice.scale]);
}

/** Changes the document in place, and readies `io` to write it. Each node has a mesh of its own, of one primitive. */
export async function compress(gltf: Document, io: WebIO): Promise<void> {
  if (!MeshoptEncoder.supported) throw new Error('compress needs WebAssembly, which this JavaScript engine lacks');
  await MeshoptEncoder.ready;
  for (const node of gltf.getRoot().listNodes()) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      reorder(primitive);
      quantize(node, primitive);
    }
  }
  gltf.createExtension(KHRMeshQuantization).setRequired(true);
  const method = EXTMeshoptCompression.EncoderMethod.FILTER;
  gltf.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method });
  io.registerExtensions([KHRMeshQuantization, EXTMeshoptCompression]);
  io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
}
