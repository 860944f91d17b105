// What a material may use; docs/materials.md describes it. Every global name starts with "mote", unless release 1.0 had
// it already.

struct Particle {
    vec3 position;
    vec3 velocity;
    vec2 size;
    vec4 color;
    float age;
    float life;
    float frame;
    uint id;
    vec4 custom;
};

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
};

struct Fragment {
    vec3 position;
    vec3 normal;
    vec3 toCamera;
    vec2 uv;
    vec4 color;
};

uniform float time;

vec3 moteCameraPosition();

#ifdef VERTEX
vec3 moteToCamera = vec3(0, 0, 1);
void vertex(Particle particle, inout Vertex point);
#else
void fragment(Particle particle, inout Fragment pixel);
vec4 particleTexture(vec2 uv);
#endif
