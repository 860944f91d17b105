// With SHRINKS, makes the depth for drawing at half resolution. Without, lays what was drawn over the full picture.

#ifdef FRAGMENT
uniform sampler2D depths;
uniform vec4 viewport;
uniform vec2 halfSize;

out vec4 result;

#ifdef SHRINKS
// Each texel takes the lowest or the highest of four depths, in a chessboard pattern. So near an edge, both sides are
// drawn.
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 first = ivec2(floor(viewport.xy + vec2(texel) * viewport.zw / halfSize + 0.5));
    ivec2 last = min(ivec2(viewport.xy + viewport.zw), textureSize(depths, 0)) - 1;
    vec2 range = vec2(1, 0);
    for (int k = 0; k < 4; k++) {
        float held = texelFetch(depths, max(min(first + ivec2(k & 1, k >> 1), last), 0), 0).r;
        range = vec2(min(range.x, held), max(range.y, held));
    }
    result = vec4(((texel.x + texel.y) & 1) == 0 ? range.x : range.y);
    gl_FragDepth = result.x;
}
#else
// Where the four nearest texels lie on both sides of a depth edge, each side's texels are mixed separately. One draw
// brings the higher side and one the lower, and the depth test picks for each sample. So antialiased edges stay smooth.
uniform sampler2D colors;
uniform bool keepsEdges;
uniform bool takesLower;
uniform vec4 depthRows;

// A step in depth of more than this fraction is an edge.
const float leastStep = 0.03;

float distanceOf(float held) { return (depthRows.y - held * depthRows.w) / (depthRows.x - held * depthRows.z); }

void main() {
    vec2 place = (gl_FragCoord.xy - viewport.xy) * halfSize / viewport.zw - 0.5;
    mat4 texels;
    vec4 held, weights;
    for (int k = 0; k < 4; k++) {
        vec2 corner = floor(place) + vec2(k & 1, k >> 1);
        ivec2 texel = ivec2(clamp(corner, vec2(0), halfSize - 1.0));
        vec2 nearness = 1.0 - abs(place - corner);
        texels[k] = texelFetch(colors, texel, 0);
        held[k] = keepsEdges ? texelFetch(depths, texel, 0).r : 0.0;
        weights[k] = nearness.x * nearness.y + 1e-4;
    }
    float lowest = min(min(held.x, held.y), min(held.z, held.w));
    float highest = max(max(held.x, held.y), max(held.z, held.w));
    vec2 distances = vec2(distanceOf(lowest), distanceOf(highest));
    bool isEdge = lowest < highest && !(abs(distances.x - distances.y) < leastStep * min(abs(distances.x), abs(distances.y)));
    float divide = isEdge ? (lowest + highest) * 0.5 : 0.0;
    weights *= takesLower ? vec4(lessThan(held, vec4(divide))) : vec4(greaterThanEqual(held, vec4(divide)));
    result = texels * weights / max(dot(weights, vec4(1)), 1e-6);
    if (result == vec4(0)) discard;
    gl_FragDepth = divide;
}
#endif
#endif
