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

/** A copy of a GLB, after `edit` has changed its JSON in place. */
export function withJson(glb, edit) {
  const bytes = Buffer.from(glb);
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.subarray(20, end));
  edit(json);
  const text = Buffer.from(JSON.stringify(json));
  const chunk = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const copy = Buffer.concat([bytes.subarray(0, 20), chunk, bytes.subarray(end)]);
  copy.writeUInt32LE(copy.length, 8);
  copy.writeUInt32LE(chunk.length, 12);
  return copy;
}
