/**
 * Runs a fragment shader in a page's WebGL2, once for each point and each value of `chosen` below `choices`.
 * `statements` read `p` and `chosen`, and set `result`. It gives four floats a point, for each choice.
 */
export async function runFragments(page, functions, statements, points, choices) {
  const source = `#version 300 es
    ${functions}
    uniform highp sampler2D points;
    out vec4 result;
    void main() {
      vec3 p = texelFetch(points, ivec2(gl_FragCoord.x, 0), 0).xyz;
      int chosen = int(gl_FragCoord.y);
      ${statements}
    }`;
  const input = Float32Array.from(points.flatMap((point) => [...point, 0]));
  const found = await page.evaluate(draw, { source, input, height: choices });
  return Array.from({ length: choices }, (_, row) => found.subarray(row * input.length, (row + 1) * input.length));
}

function draw({ source, input, height }) {
  const width = input.length / 4;
  const gl = new globalThis.OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl?.getExtension('EXT_color_buffer_float')) throw new Error('there is no WebGL2 that draws floats');
  const program = gl.createProgram();
  const cover =
    '#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID / 2 * 4 - 1, gl_VertexID % 2 * 4 - 1, 0, 1); }';
  for (const [stage, text] of [
    [gl.VERTEX_SHADER, cover],
    [gl.FRAGMENT_SHADER, source],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));

  const makeTexture = (rows, data) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, rows, 0, gl.RGBA, gl.FLOAT, data);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
      gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    return texture;
  };
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, makeTexture(height, null), 0);
  makeTexture(1, input);
  gl.useProgram(program);
  gl.viewport(0, 0, width, height);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const found = new Float32Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, found);
  const error = gl.getError();
  if (error) throw new Error(`WebGL error ${error}`);
  return found;
}
