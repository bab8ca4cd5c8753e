// Functions that the benchmark runs inside a page.

/** Counts draw calls, and times each animation frame that makes any. One that draws into a texture paints the terrain. */
export function instrument() {
  const tally = (window.tally = { draws: 0, frames: 0, ms: 0, paintings: 0 });
  let painted = false;
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...values) {
      tally.draws++;
      painted ||= this.getParameter(this.FRAMEBUFFER_BINDING) !== null;
      return draw.apply(this, values);
    };
  }
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (frame) =>
    request((now) => {
      const [draws, start] = [tally.draws, performance.now()];
      painted = false;
      frame(now);
      if (painted) tally.paintings++;
      if (tally.draws > draws)
        Object.assign(tally, { frames: tally.frames + 1, ms: tally.ms + performance.now() - start });
    });
}

/** Four octaves of value noise, and nothing else. */
export function bareShader() {
  const canvas = Object.assign(document.createElement('canvas'), { width: innerWidth, height: innerHeight });
  document.body.append(canvas);
  const gl = canvas.getContext('webgl2', { antialias: false });
  const program = gl.createProgram();
  const sources = {
    [gl.VERTEX_SHADER]:
      'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }',
    [gl.FRAGMENT_SHADER]: `precision highp float; uniform float t; out vec4 colour;
      float at(vec2 p) { return fract(sin(dot(p, vec2(41.3, 89.7))) * 9137.1); }
      float noise(vec2 p) { vec2 i = floor(p), f = smoothstep(0., 1., fract(p)), e = vec2(0, 1);
        return mix(mix(at(i), at(i + e.yx), f.x), mix(at(i + e), at(i + 1.), f.x), f.y); }
      void main() { vec2 p = gl_FragCoord.xy / 90. + t;
        colour = vec4(vec3(noise(p) / 2. + noise(p * 2.) / 4. + noise(p * 4.) / 8. + noise(p * 8.) / 16.), 1); }`,
  };
  for (const [kind, source] of Object.entries(sources)) {
    const shader = gl.createShader(Number(kind));
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    gl.uniform1f(gl.getUniformLocation(program, 't'), now / 1000);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  });
}
