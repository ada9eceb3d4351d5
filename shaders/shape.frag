#version 330 core
// Shapes are distance fields, so they are sharp at any zoom.
in vec2 local;
in vec2 uv;
in vec4 color;
flat in vec4 size;
flat in vec2 look;

uniform sampler2D atlas;

out vec4 result;

const float triangle = 1.0;
const float hatched = 2.0;
const float picture = 3.0;

float roundedBox() {
  vec2 past = abs(local) - size.xy + size.z;
  return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - size.z;
}

// It points along x.
float arrowhead() {
  vec2 normal = normalize(vec2(size.y, 2.0 * size.x));
  return max(dot(vec2(local.x - size.x, abs(local.y)), normal), -local.x - size.x);
}

void main() {
  if (look.x == picture) {
    result = color * textureLod(atlas, uv / vec2(textureSize(atlas, 0)), 0.0);
    return;
  }
  float edge = look.x == triangle ? arrowhead() : roundedBox();
  if (size.w > 0.0) edge = abs(edge + size.w / 2.0) - size.w / 2.0;
  float cover = look.y > 0.0 ? clamp(0.5 - edge / look.y, 0.0, 1.0) : 1.0;
  if (look.x == hatched) cover *= clamp(abs(mod(gl_FragCoord.x - gl_FragCoord.y, 12.0) - 6.0) - 3.5, 0.35, 1.0);
  result = vec4(color.rgb, color.a * cover);
}
