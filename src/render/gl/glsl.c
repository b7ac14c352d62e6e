#include "render/gl/glsl.h"

#include "render/list.h"

/* clang-format off */

/* Most of these are the same at each vertex. None is `flat`, since that makes ANGLE on Metal rebuild an index buffer for
 * every draw call, so the fragment shader rounds those that are whole numbers.
 *
 * coir_place   in texels, or across a figure's quad from -1 to 1. It is not `centroid`, so it has derivatives.
 * coir_mode    the texture unit, or -1 for a figure; and whether it is additive, premultiplied and rotated on its sheet.
 * coir_frame   uv_from and uv_to.
 * coir_bounds  the texels that may be read (left, top, right and bottom), or a figure's measures.
 * coir_sheet   the texture's size; the last mipmap that has a texel wholly within the bounds; and the last one whose
 *              texels line up with the bounds.
 * The rest     are its coir_parameter_row, in an extended program. */
#define VARYINGS(way) \
    "centroid " way " vec2 coir_uv;\n" \
    way " vec2 coir_place;\n" \
    way " vec4 coir_color, coir_mode, coir_frame, coir_bounds, coir_sheet;\n" \
    "#if COIR_EXTENDED\n" \
    way " vec4 coir_flash, coir_row_low, coir_row_high;\n" \
    "#endif\n"

_Static_assert(COIR_STYLE_SLOT == 7 && COIR_STYLE_ADDITIVE == 1 << 3 && COIR_STYLE_PREMULTIPLIED == 1 << 6 &&
                   COIR_STYLE_FIGURE == 1 << 7 && COIR_STYLE_ROTATED == 1 << 8 && COIR_STYLE_BORDERED == 1 << 9 &&
                   COIR_STYLE_ROW_SHIFT == 10 && COIR_PARAMETER_ROWS == 131072 && COIR_PARAMETER_ROWS_PER_LINE == 256 &&
                   COIR_STYLE_SCROLL_SHIFT == 27 && COIR_SCROLL_OFFSETS == 32 && COIR_BATCH_TEXTURES == 8,
               "the shaders have these numbers");

/* It serves both kinds of batch. coir_view.xy takes pixels to clip space, and .z is where the top lies there. With .w at
 * 1, an instance's four vertices go to its corners. At 0, each stays put, and coir_edges is its uv.
 *
 * coir_sizes has each texture's width, height, last mipmap and unit. */
const char coir_glsl_vertex[] =
    "layout(location = 0) in vec2 coir_corner;\n"
    "layout(location = 1) in vec4 coir_edges;\n"
    "layout(location = 2) in vec4 coir_uvs;\n"
    "layout(location = 3) in vec4 coir_tint;\n"
    "layout(location = 4) in uint coir_style;\n"
    "uniform vec4 coir_view;\n"
    "uniform vec2 coir_scroll[32];\n"
    "uniform vec4 coir_sizes[8];\n"
    VARYINGS("out")
    "#if COIR_EXTENDED\n"
    "uniform highp sampler2D coir_rows;\n"
    "void read_row(int row) {\n"
    "    coir_flash = coir_row_low = coir_row_high = vec4(0.0);\n"
    "    if (row > 0) {\n"
    "        ivec2 at = ivec2(3 * (row & 255), row >> 8);\n"
    "        coir_flash = texelFetch(coir_rows, at, 0);\n"
    "        coir_row_low = texelFetch(coir_rows, at + ivec2(1, 0), 0);\n"
    "        coir_row_high = texelFetch(coir_rows, at + ivec2(2, 0), 0);\n"
    "    }\n"
    "}\n"
    "#endif\n"
    "void find_texels(vec3 size) {\n"
    "    vec2 low = clamp(floor(min(coir_uvs.xy, coir_uvs.zw) * size.xy + 0.01), vec2(0.0), size.xy - 1.0);\n"
    "    vec2 high = clamp(ceil(max(coir_uvs.xy, coir_uvs.zw) * size.xy - 0.01), low + 1.0, size.xy);\n"
    "    low -= float(coir_style >> 9 & 1u), high += float(coir_style >> 9 & 1u);\n"
    "    float last = min(floor(log2(min(high.x - low.x, high.y - low.y) + 0.5)), size.z);\n"
    "    float block = float(1 << int(last));\n"
    "    last -= float(any(lessThanEqual(floor(high / block), ceil(low / block))));\n"
    "    int bits = int(low.x) | int(low.y) | int(high.x) | int(high.y);\n"
    "    coir_place = coir_uv * size.xy;\n"
    "    coir_bounds = vec4(low, high);\n"
    "    coir_sheet = vec4(size.xy, last, log2(float(bits & -bits)));\n"
    "}\n"
    "void main() {\n"
    "    vec2 along = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * coir_view.w;\n"
    "    vec2 pixel = coir_corner + along.x * coir_edges.xy + along.y * coir_edges.zw + coir_scroll[coir_style >> 27];\n"
    "    gl_Position = vec4(pixel * coir_view.xy + vec2(-1.0, coir_view.z), 0.0, 1.0);\n"
    "    coir_uv = coir_view.w > 0.5 ? mix(coir_uvs.xy, coir_uvs.zw, bvec2(along)) : coir_edges.xy;\n"
    "    coir_color = coir_tint;\n"
    "    coir_mode = vec4(coir_sizes[coir_style & 7u].w, coir_style >> 3 & 1u, coir_style >> 6 & 1u, coir_style >> 8 & 1u);\n"
    "    coir_frame = coir_uvs;\n"
    "    find_texels(coir_sizes[coir_style & 7u].xyz);\n"
    "    if ((coir_style >> 7 & 1u) == 1u) {\n"
    "        coir_mode.x = -1.0;\n"
    "        coir_place = step(0.0, coir_uv) * 2.0 - 1.0;\n"
    "        coir_bounds = abs(coir_uvs);\n"
    "    }\n"
    "#if COIR_EXTENDED\n"
    "    read_row(int(coir_style >> 10 & 131071u));\n"
    "#endif\n"
    "}\n";

/* coir_filter averages the texels under a pixel, and reads none outside `bounds`. It takes the mipmap in which a pixel
 * covers from one to two texels, and spreads a grid of samples over what is beyond one. A mipmap's texel that is partly
 * outside the bounds is not used. Where that would lose the sprite frame's border, it takes the next larger mipmap.
 *
 * These versions of GLSL index samplers only by constants, hence the chain of tests. It has only the first COIR_SLOTS.
 * llvmpipe runs every branch, so its short chains have a loop in each. With all eight slots, as on a GPU and in a game's
 * shader, that can take minutes to compile, and one loop has the chain inside it. */
const char coir_glsl_prelude[] =
    VARYINGS("in")
    "out vec4 coir_result;\n"
    "uniform sampler2D coir_textures[8];\n"
    "vec2 coir_dx, coir_dy, coir_footprint;\n"
    "#if COIR_EXTENDED\n"
    "uniform vec3 coir_output;\n"
    "float coir_parameters[8];\n"
    "#endif\n"
    "#define COIR_BELOW(i) (COIR_SLOTS <= i || coir_mode.x < float(i) - 0.5)\n"
    "#define COIR_2(at, i, j) (COIR_BELOW(j) ? at(coir_textures[i]) : at(coir_textures[j]))\n"
    "#define COIR_4(at, i, j, k, l) (COIR_BELOW(k) ? COIR_2(at, i, j) : COIR_2(at, k, l))\n"
    "#define COIR_IN_SLOT(at) (COIR_BELOW(4) ? COIR_4(at, 0, 1, 2, 3) : COIR_4(at, 4, 5, 6, 7))\n"
    "#if COIR_SLOTS < 8\n"
    "#define COIR_OUTSIDE_LOOP(at) COIR_IN_SLOT(at)\n"
    "#define COIR_INSIDE_LOOP(at) at(image)\n"
    "#else\n"
    "#define COIR_OUTSIDE_LOOP(at) at(coir_textures[0])\n"
    "#define COIR_INSIDE_LOOP(at) COIR_IN_SLOT(at)\n"
    "#endif\n"
    "#define COIR_TAP(image) textureLod(image, uv, level)\n"
    "vec4 coir_sum(sampler2D image, float level, vec2 first, vec2 stride, vec2 gaps, vec2 low, vec2 high) {\n"
    "    vec4 sum = vec4(0.0);\n"
    "    vec2 tap = vec2(0.0);\n"
    "    do {\n"
    "        vec2 uv = clamp(first + tap * stride, low, high);\n"
    "        sum += COIR_INSIDE_LOOP(COIR_TAP);\n"
    "        tap = tap.x < gaps.x ? vec2(tap.x + 1.0, tap.y) : vec2(0.0, tap.y + 1.0);\n"
    "    } while (tap.y <= gaps.y);\n"
    "    return sum;\n"
    "}\n"
    "#define COIR_SUM(image) coir_sum(image, level, first, stride, gaps, low, high)\n"
    "vec4 coir_filter(vec2 place, vec4 bounds) {\n"
    "    vec4 sheet = floor(coir_sheet + 0.5);\n"
    "    vec2 low = bounds.xy + 0.5, high = bounds.zw - 0.5, texel = 1.0 / sheet.xy;\n"
    "    vec2 first = place, gaps = vec2(0.0), stride = vec2(0.0), covered = max(coir_footprint, 1.0);\n"
    "    float level = 0.0, longer = max(covered.x, covered.y);\n"
    "    if (longer > 1.2) {\n"
    "        level = float(floatBitsToInt(1.01 * max(min(covered.x, covered.y), 0.25 * longer)) >> 23) - 127.0;\n"
    "        level = min(level - float(level > sheet.w), sheet.z);\n"
    "        float shrink = intBitsToFloat((127 - int(level)) << 23);\n"
    "        low = ceil(bounds.xy * shrink) + 0.5, high = floor(bounds.zw * shrink) - 0.5;\n"
    "        texel = 1.0 / floor(sheet.xy * shrink);\n"
    "        vec2 span = min(covered * shrink - 1.0, high - low);\n"
    "        gaps = clamp(ceil(span - 0.2), 0.0, 7.0), stride = span / max(gaps, 1.0);\n"
    "        first = place * shrink - 0.5 * gaps * stride;\n"
    "    }\n"
    "    first *= texel, stride *= texel, low *= texel, high *= texel;\n"
    "    return COIR_OUTSIDE_LOOP(COIR_SUM) / ((gaps.x + 1.0) * (gaps.y + 1.0));\n"
    "}\n"
    "vec2 coir_texel() { return 1.0 / floor(coir_sheet.xy + 0.5); }\n"
    "vec4 coir_sample(vec2 uv) {\n"
    "    vec2 size = floor(coir_sheet.xy + 0.5), place = uv * size;\n"
    "    vec4 bounds = floor(coir_bounds + 0.5);\n"
    "    bool inside = all(lessThan(abs(place - clamp(place, bounds.xy, bounds.zw)), 0.05 + 0.05 * coir_footprint));\n"
    "    return coir_filter(place, inside ? bounds : vec4(0.0, 0.0, size));\n"
    "}\n"
    "vec2 coir_upright(vec2 v) { return coir_mode.w < 0.5 ? v : v.yx; }\n"
    "vec2 coir_frame_uv(vec2 uv) { return coir_upright((uv - coir_frame.xy) / (coir_frame.zw - coir_frame.xy)); }\n"
    "vec2 coir_frame_texel() { return coir_upright(coir_texel() / abs(coir_frame.zw - coir_frame.xy)); }\n"
    "vec4 coir_frame_sample(vec2 uv) {\n"
    "    vec2 place = mix(coir_frame.xy, coir_frame.zw, coir_upright(uv)) * floor(coir_sheet.xy + 0.5);\n"
    "    return coir_filter(place, floor(coir_bounds + 0.5));\n"
    "}\n"
    "#line 1\n";

/* It comes last, so that `shade` needs no prototype, whose precision would have to match. The derivatives are taken here,
 * since they are undefined inside a branch.
 *
 * coir_output says whether to flash, to multiply on a translucent target, and to screen on one. Such a target must later
 * change what is under it too, and can do that only by a grey. So its alpha grows by the brightness that is lost. */
const char coir_glsl_main[] =
    "\nvoid main() {\n"
    "    coir_dx = dFdx(coir_place);\n"
    "    coir_dy = dFdy(coir_place);\n"
    "    coir_footprint = sqrt(coir_dx * coir_dx + coir_dy * coir_dy);\n"
    "#if COIR_EXTENDED\n"
    "    coir_parameters[0] = coir_row_low.x, coir_parameters[1] = coir_row_low.y;\n"
    "    coir_parameters[2] = coir_row_low.z, coir_parameters[3] = coir_row_low.w;\n"
    "    coir_parameters[4] = coir_row_high.x, coir_parameters[5] = coir_row_high.y;\n"
    "    coir_parameters[6] = coir_row_high.z, coir_parameters[7] = coir_row_high.w;\n"
    "#endif\n"
    "    vec4 coir_pixel = shade(coir_uv, vec4(coir_color.rgb * (coir_mode.z < 0.5 ? coir_color.a : 1.0), coir_color.a));\n"
    "#if COIR_EXTENDED\n"
    "    coir_pixel.rgb = mix(coir_pixel.rgb, coir_flash.rgb * coir_pixel.a, coir_flash.a * coir_output.x);\n"
    "    coir_pixel.rgb += (1.0 - coir_pixel.a) * coir_output.y;\n"
    "    float coir_grey = dot(coir_pixel.rgb, vec3(0.3, 0.59, 0.11));\n"
    "    coir_pixel.a = coir_output.y > 0.5 ? 1.0 - coir_grey : coir_output.z > 0.5 ? coir_grey : coir_pixel.a;\n"
    "#endif\n"
    "    coir_result = vec4(coir_pixel.rgb, coir_mode.y < 0.5 ? coir_pixel.a : 0.0);\n"
    "}\n";

/* What coir_filter does where a pixel covers at most 1.2 texels. */
const char coir_glsl_simple[] =
    "#define COIR_SAMPLE(image) textureLod(image, uv, 0.0)\n"
    "vec4 shade(vec2 uv, vec4 color) {\n"
    "    vec4 bounds = floor(coir_bounds + 0.5);\n"
    "    uv = clamp(coir_place, bounds.xy + 0.5, bounds.zw - 0.5) * coir_texel();\n"
    "    return color * COIR_IN_SLOT(COIR_SAMPLE);\n"
    "}\n";

/* See COIR_STYLE_FIGURE for the measures. Each function gives the part of the pixel that is covered. `p` is the pixel's
 * centre and dx and dy are its edges, in half heights of the figure, from its middle, with y down. */
const char coir_glsl_built_in[] =
    "vec2 p, dx, dy, pixel;\n"
    "float edge(float depth, vec2 normal) {\n"
    "    return clamp(depth / max(length(vec2(dot(normal, dx), dot(normal, dy))), 1e-18) + 0.5, 0.0, 1.0);\n"
    "}\n"
    "float box(vec2 extent, float radius) {\n"
    "    vec2 sides = clamp((extent - abs(p)) / pixel + 0.5, 0.0, 1.0) - clamp(0.5 - (extent + abs(p)) / pixel, 0.0, 1.0);\n"
    "    vec2 corner = max(abs(p) - extent + radius, 0.0);\n"
    "    float reach = length(corner);\n"
    "    float arc = min(corner.x, corner.y) > 0.0 ? edge((radius - reach) * reach, corner * sign(p)) : 1.0;\n"
    "    return min(sides.x * sides.y, arc);\n"
    "}\n"
    "float sector(float sweep) {\n"
    "    vec2 normal = -vec2(cos(6.2831853 * sweep), sin(6.2831853 * sweep));\n"
    "    float a = edge(p.x, vec2(1.0, 0.0)), b = edge(dot(p, normal), normal);\n"
    "    return sweep < 0.5 ? (sweep < 0.25 ? max(a + b - 1.0, 0.0) : min(a, b)) : (sweep < 0.75 ? max(a, b) : min(a + b, 1.0));\n"
    "}\n"
    "float figure(vec2 extent, float sweep, float radius, float thickness) {\n"
    "    vec2 scale = extent / max(1.0 - coir_footprint, 1e-4);\n"
    "    p = coir_place * scale, dx = coir_dx * scale, dy = coir_dy * scale, pixel = coir_footprint * scale;\n"
    "    float hole = thickness > 0.0 ? box(extent - thickness, max(radius - thickness, 0.0)) : 0.0;\n"
    "    return max(box(extent, radius) - hole, 0.0) * (sweep < 0.9999 ? sector(sweep) : 1.0);\n"
    "}\n"
    "vec4 shade(vec2 uv, vec4 color) {\n"
    "    if (coir_mode.x < -0.5) {\n"
    "        return color * figure(vec2(coir_bounds.x, 1.0), coir_bounds.y, coir_bounds.z, coir_bounds.w);\n"
    "    }\n"
    "    return color * coir_filter(coir_place, floor(coir_bounds + 0.5));\n"
    "}\n";

/* ---- Operations ---- */

/* One triangle that covers the target. */
const char coir_glsl_operation_vertex[] =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }\n";

/* coir_settings has the source's box; the scale and the values; the colour; and the size of a texel and the height of
 * the screen, whose rows run up. */
const char coir_glsl_operation_prelude[] =
    "uniform highp sampler2D coir_source;\n"
    "uniform vec4 coir_settings[4];\n"
    "out vec4 coir_result;\n"
    "#define values coir_settings[1].yzw\n"
    "#define color coir_settings[2]\n"
    "vec4 source(vec2 offset) {\n"
    "    float height = coir_settings[3].z;\n"
    "    vec2 pixel = vec2(gl_FragCoord.x, height > 0.0 ? height - gl_FragCoord.y : gl_FragCoord.y);\n"
    "    vec2 place = clamp(pixel * coir_settings[1].x + offset, coir_settings[0].xy + 0.5, coir_settings[0].zw - 0.5);\n"
    "    return textureLod(coir_source, place * coir_settings[3].xy, 0.0);\n"
    "}\n"
    "#define here source(vec2(0.0))\n";

/* A blur reads two pixels at a time, from between them. A distance is kept in quarters of a pixel, as 1 minus itself, and
 * a translucent pixel counts as further away, so that an outline is smooth. */
const char *const coir_glsl_operations[COIR_OPERATION_KINDS] = {
    [COIR_OPERATION_COPY] = "void main() { coir_result = here; }\n",
    [COIR_OPERATION_BLEND] = "void main() { coir_result = here * color * values.x; }\n",
    [COIR_OPERATION_MASK] =
        "void main() {\n"
        "    float alpha = values.x < 0.0 ? here.a : step(values.x + 0.5, here.a * 255.0);\n"
        "    coir_result = vec4(abs(values.y - alpha));\n"
        "}\n",
    [COIR_OPERATION_SETTLE] = "void main() { coir_result = clamp(color, here - 1.0 / 255.0, here + 1.0 / 255.0); }\n",
    [COIR_OPERATION_BLUR] =
        "void main() {\n"
        "    vec4 sum = here;\n"
        "    float total = 1.0, falloff = -0.5 / (values.z * values.z);\n"
        "    for (float at = 1.0; at < 3.0 * values.z; at += 2.0) {\n"
        "        float first = exp(falloff * at * at), second = exp(falloff * (at + 1.0) * (at + 1.0));\n"
        "        vec2 offset = values.xy * (at + second / (first + second));\n"
        "        sum += (source(offset) + source(-offset)) * (first + second);\n"
        "        total += 2.0 * (first + second);\n"
        "    }\n"
        "    coir_result = sum / total;\n"
        "}\n",
    [COIR_OPERATION_BRIGHT] =
        "void main() {\n"
        "    vec4 pixel = here;\n"
        "    float brightest = max(max(pixel.r, pixel.g), max(pixel.b, 1e-4));\n"
        "    coir_result = pixel * max(brightest - values.x, 0.0) / (brightest * max(1.0 - values.x, 1e-4));\n"
        "}\n",
    [COIR_OPERATION_DISTANCE] =
        "void main() {\n"
        "    float nearest = 63.75, reach = ceil(values.x);\n"
        "    for (float x = -reach; x <= reach; x++) {\n"
        "        float alpha = source(vec2(x, 0.0)).a;\n"
        "        nearest = min(nearest, alpha > 0.1 ? abs(x) + 1.0 - alpha : 63.75);\n"
        "    }\n"
        "    coir_result = vec4(1.0 - nearest / 63.75);\n"
        "}\n",
    [COIR_OPERATION_OUTLINE] =
        "void main() {\n"
        "    float nearest = 63.75, reach = ceil(values.x);\n"
        "    for (float y = -reach; y <= reach; y++) {\n"
        "        float x = (1.0 - source(vec2(0.0, y)).a) * 63.75;\n"
        "        nearest = min(nearest, x < 1.0 ? abs(y) + x : length(vec2(x, y)));\n"
        "    }\n"
        "    coir_result = color * clamp(values.x + 1.0 - max(nearest, 1.0), 0.0, 1.0);\n"
        "}\n",
};

/* clang-format on */
