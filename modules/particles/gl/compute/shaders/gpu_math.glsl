// The twins of hash.h, lanes-inl.h and pose.cpp.

uvec4 scramble(uvec4 x) {
    x = (x ^ x >> 16u) * 0x7feb352du;
    x = (x ^ x >> 15u) * 0x846ca68bu;
    return x ^ x >> 16u;
}

uint scramble(uint x) { return scramble(uvec4(x)).x; }
uint combine(uint a, uint b) { return scramble(scramble(a + 0x9e3779b9u) + b); }
vec4 random01(uint id, uvec4 keys) { return vec4(ivec4(scramble(keys ^ id) >> 8u)) * (1.0 / 16777216.0); }
float random01(uint id, uint key) { return random01(id, uvec4(key)).x; }

// `a * b + c`, rounded twice as on the CPU. Elsewhere, glslang may never finish following what `precise` depends on.
vec4 moteMultiplyAdd(vec4 a, vec4 b, vec4 c) {
    precise vec4 sum = a * b + c;
    return sum;
}

float moteMultiplyAdd(float a, float b, float c) { return moteMultiplyAdd(vec4(a), vec4(b), vec4(c)).x; }

float over(float a, float b) { return a / max(b, 1e-12); }
vec3 unit(vec3 vector) { return vector * over(1.0, length(vector)); }
vec3 unitOr(vec3 vector, vec3 otherwise) { return dot(vector, vector) > 1e-24 ? unit(vector) : otherwise; }
float falloff(float away, float radius) { return max(1.0 - over(away, radius), 0.0); }
bool isUsable(vec3 vector) { return all(lessThan(abs(vector), vec3(1e12))); }

// GLSL's own sine may be off by a two-thousandth.
float sinTurns(float turns) {
    float wrapped = turns - roundEven(turns);
    float x = min(abs(wrapped), 0.5 - abs(wrapped)) * (wrapped < 0.0 ? -6.28318531 : 6.28318531);
    float xx = x * x;
    float sum = (((xx * (-1.0 / 39916800.0) + 1.0 / 362880.0) * xx - 1.0 / 5040.0) * xx + 1.0 / 120.0) * xx - 1.0 / 6.0;
    return x + x * xx * sum;
}

float cosTurns(float turns) { return sinTurns(0.25 - abs(turns - roundEven(turns))); }

float versineTurns(float turns) {
    float sine = sinTurns(turns * 0.5);
    return sine * sine * 2.0;
}

float enterBall(vec3 offset, vec3 way, float radius) {
    float outside = dot(offset, offset) - radius * radius;
    float closing = -dot(offset, way);
    float discriminant = closing * closing - dot(way, way) * outside;
    bool enters = closing > 0.0 && discriminant > 0.0 && outside > 0.0;
    return enters ? over(outside, closing + sqrt(max(discriminant, 0.0))) : 2.0;
}

vec3 moved(mat4 pose, vec3 place) { return mat3(pose) * place + pose[3].xyz; }

mat3 mixBases(mat3 a, mat3 b, float share) {
    mat3 mixed;
    for (int k = 0; k < 3; k++)
        mixed[k] = unitOr(a[k] + (b[k] - a[k]) * share, unit(b[k])) * mix(length(a[k]), length(b[k]), share);
    return share == 1.0 || a == b ? b : mixed;
}

vec3 anyAcross(vec3 axis) { return unit(cross(axis, abs(axis.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0))); }

mat3 turnYTo(vec3 up) {
    vec3 x = anyAcross(up);
    return mat3(x, up, cross(x, up));
}

vec3 upright(vec3 axis, vec3 up) {
    vec3 rest = unit(axis) - up * dot(unit(axis), up);
    return length(rest) > 1e-3 ? unit(rest) : vec3(0);
}

vec4 quaternionOf(mat3 m) {
    vec4 squares =
        vec4(m[0].x - m[1].y - m[2].z, m[1].y - m[0].x - m[2].z, m[2].z - m[0].x - m[1].y, m[0].x + m[1].y + m[2].z);
    float most = max(max(squares.x, squares.y), max(squares.z, squares.w));
    vec3 sums = vec3(m[1].z + m[2].y, m[2].x + m[0].z, m[0].y + m[1].x);
    vec3 differences = vec3(m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x);
    vec4 turn = vec4(sums.y, sums.x, most + 1.0, differences.z);
    if (most == squares.y) turn = vec4(sums.z, most + 1.0, sums.x, differences.y);
    if (most == squares.x) turn = vec4(most + 1.0, sums.z, sums.y, differences.x);
    if (most == squares.w) turn = vec4(differences, most + 1.0);
    return normalize(turn);
}

vec4 rotationOf(mat3 basis) {
    vec3 y = unitOr(basis[1],
                    unitOr(cross(unitOr(basis[2], vec3(0, 0, 1)), unitOr(basis[0], vec3(1, 0, 0))), vec3(0, 1, 0)));
    vec3 x = upright(basis[0], y);
    if (x == vec3(0)) x = unitOr(cross(y, upright(basis[2], y)), anyAcross(y));
    return quaternionOf(mat3(x, y, cross(x, y)));
}

vec4 product(vec4 a, vec4 b) {
    return vec4(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}
vec3 turned(vec4 turn, vec3 vector) {
    return vector + 2.0 * cross(turn.xyz, cross(turn.xyz, vector) + turn.w * vector);
}

mat3 moteMatrixOf(vec4 turn) {
    return mat3(turned(turn, vec3(1, 0, 0)), turned(turn, vec3(0, 1, 0)), turned(turn, vec3(0, 0, 1)));
}
vec4 moteInverseOf(vec4 turn) { return vec4(-turn.xyz, turn.w); }
vec4 moteAbout(vec3 axis, float angle) { return vec4(axis * sinTurns(angle / 720.0), cosTurns(angle / 720.0)); }

vec4 moteFacing(vec3 normal, vec3 up) {
    vec3 right = cross(up, normal);
    if (length(right) < 1e-4) right = cross(abs(normal.z) < 0.9 ? vec3(0, 0, -1) : vec3(0, 1, 0), normal);
    right = normalize(right);
    return quaternionOf(mat3(right, cross(normal, right), normal));
}

// The twin of `fallingKey` in view_camera.h.
uint fallingKey(float number) {
    return number < 0.0 ? floatBitsToUint(number) : floatBitsToUint(abs(number)) ^ 0x7fffffffu;
}

uint packColor(vec4 color) {
    uvec4 bytes = uvec4(roundEven(clamp(color, 0.0, 1.0) * 255.0));
    return bytes.r | bytes.g << 8u | bytes.b << 16u | bytes.a << 24u;
}
