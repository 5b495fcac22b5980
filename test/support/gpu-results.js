// Runs a shader, and compares what a GPU found with the CPU's results. It needs no test runner, so sweeps use it too.
import { degreesBetween, norm } from './points.js';

const [MAP_READ, COPY_SRC, COPY_DST, STORAGE] = [0x1, 0x4, 0x8, 0x80];

/** Runs `main` of `code` `count` times, 64 to a group. It writes `length` floats to binding 0; `inputs` come after. */
export async function runShader(device, code, { count, length, inputs }) {
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const buffers = [];
  const make = (size, usage) => buffers[buffers.push(device.createBuffer({ size, usage })) - 1];
  const [output, readback] = [make(4 * length, STORAGE | COPY_SRC), make(4 * length, MAP_READ | COPY_DST)];
  const resources = inputs.map((input) => {
    if (!ArrayBuffer.isView(input)) return input.createView();
    const buffer = make(input.byteLength, STORAGE | COPY_DST);
    device.queue.writeBuffer(buffer, 0, input);
    return { buffer };
  });
  const entries = [{ buffer: output }, ...resources].map((resource, binding) => ({ binding, resource }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(Math.ceil(count / 64));
  pass.end();
  encoder.copyBufferToBuffer(output, 0, readback, 0, 4 * length);
  device.queue.submit([encoder.finish()]);
  await readback.mapAsync(MAP_READ);
  const results = new Float32Array(readback.getMappedRange().slice(0));
  for (const buffer of buffers) buffer.destroy();
  return results;
}

/** How two meshes with the same vertices differ: the furthest pair, and the share of normals within half a degree. */
export function compare(found, expected) {
  const report = { count: expected.positions.length / 3, distance: 0, normals: 0, color: 0 };
  const apart = (name, at) => Math.hypot(...[0, 1, 2].map((k) => found[name][at + k] - expected[name][at + k]));
  for (let at = 0; at < expected.positions.length; at += 3) {
    report.distance = Math.max(report.distance, apart('positions', at));
    report.color += apart('colors', at) < 1 / 255;
    report.normals += apart('normals', at) <= 2 * Math.sin(Math.PI / 720);
  }
  return { ...report, normals: report.normals / report.count, color: report.color / report.count };
}

/** The same for gradients with their values, four numbers to a point. */
export function compareGradients(found, expected) {
  const report = { count: expected.length / 4, distance: 0, normals: 0 };
  for (let at = 0; at < expected.length; at += 4) {
    const [a, b] = [found, expected].map((all) => [...all.subarray(at, at + 3)]);
    report.distance = Math.max(report.distance, Math.abs(found[at + 3] - expected[at + 3]));
    report.normals += degreesBetween(a, b) <= 0.5 && Math.abs(norm(a) - norm(b)) <= 0.01 * norm(b);
  }
  return { ...report, normals: report.normals / report.count };
}
