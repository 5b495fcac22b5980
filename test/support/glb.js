import { NodeIO } from '@gltf-transform/core';
import validator from 'gltf-validator';

/** The Khronos validator's errors and warnings. */
export async function validatorProblems(bytes) {
  const { issues } = await validator.validateBytes(new Uint8Array(bytes));
  return issues.messages.filter(({ severity }) => severity < 2);
}

export async function readGlb(bytes) {
  const root = (await new NodeIO().readBinary(new Uint8Array(bytes))).getRoot();
  const meshes = root.listMeshes().map((mesh) => {
    const [primitive] = mesh.listPrimitives();
    const [positions, normals, colors, uvs, tangents] = ['POSITION', 'NORMAL', 'COLOR_0', 'TEXCOORD_0', 'TANGENT'].map(
      (name) => primitive.getAttribute(name)?.getArray(),
    );
    return {
      name: mesh.getName(),
      positions,
      normals,
      colors,
      uvs,
      tangents,
      indices: primitive.getIndices().getArray(),
      material: primitive.getMaterial(),
    };
  });
  return { root, meshes };
}
