import { Document, VertexLayout, WebIO, type Accessor, type GLTF } from '@gltf-transform/core';
import { declare, number } from '../input/parameter.ts';
import { during, readRecord } from '../input/record.ts';
import type { Mesh } from '../mesh/body.ts';

export interface GlbOptions {
  /** Metres for each unit of the mesh: a planet's radius. */
  readonly radius?: number;
  /** The name of the mesh and its node. */
  readonly name?: string;
}

export const GLB_PARAMETERS = {
  radius: number({ meaning: "A planet's radius", unit: 'metres', default: 1, min: 1e-6, max: 1e12 }),
  name: declare({ meaning: 'The name of the mesh', default: 'body', allowed: 'text', schema: {} }, (given) =>
    typeof given === 'string' ? given : undefined,
  ),
};

/** The bytes of a binary glTF file of the mesh: in metres, +Y up, matt, with linear vertex colours and no extension. */
export async function toGlb(mesh: Mesh, options?: GlbOptions): Promise<Uint8Array> {
  const { radius, name } = during('toGlb', () => readRecord(GLB_PARAMETERS, options));
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type: GLTF.AccessorType, array: Float32Array | Uint32Array | Uint16Array): Accessor =>
    document.createAccessor().setType(type).setArray(array).setBuffer(buffer);

  // glTF reserves the index 65535 in 16-bit lists.
  const indices = mesh.positions.length / 3 <= 0xffff ? new Uint16Array(mesh.indices) : mesh.indices;
  const primitive = document
    .createPrimitive()
    .setAttribute(
      'POSITION',
      accessor(
        'VEC3',
        mesh.positions.map((coordinate) => coordinate * radius),
      ),
    )
    .setAttribute('NORMAL', accessor('VEC3', mesh.normals))
    .setAttribute('COLOR_0', accessor('VEC3', mesh.colors))
    .setIndices(accessor('SCALAR', indices))
    .setMaterial(document.createMaterial(name).setMetallicFactor(0).setRoughnessFactor(0.95));
  const node = document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene(name).addChild(node));
  document.getRoot().getAsset().generator = 'Terrella';
  return new WebIO().setVertexLayout(VertexLayout.SEPARATE).writeBinary(document);
}
