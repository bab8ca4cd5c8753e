/** Copies the terrain's picture to the canvas, whose rows run the other way, moved and scaled by `uSlide`. */
export const SLIDE = {
  vertex: /* glsl */ `#version 300 es
in vec2 aPosition;
out vec2 vShare;
uniform vec3 uSlide;
void main() {
  vShare = aPosition * uSlide.z + uSlide.xy;
  gl_Position = vec4(aPosition.x * 2.0 - 1.0, 1.0 - aPosition.y * 2.0, 0.0, 1.0);
}`,
  fragment: /* glsl */ `#version 300 es
precision highp float;
in vec2 vShare;
out vec4 colour;
uniform sampler2D uPicture;
void main() {
  // What the picture does not reach is dark until it is next painted.
  vec2 beyond = max(-vShare, vShare - 1.0);
  colour = mix(textureLod(uPicture, vShare, 0.0), vec4(0.06, 0.05, 0.11, 1.0), clamp(max(beyond.x, beyond.y) * 30.0, 0.0, 1.0));
}`,
};
