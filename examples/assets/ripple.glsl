// Bends the picture as water would, more towards the bottom.
uniform float time;

vec4 shade(vec2 uv, vec4 color)
{
    float sway = sin(uv.y * 40.0 + time * 3.0) * 0.012 * uv.y;
    return coir_sample(uv + vec2(sway, 0.0)) * color;
}
