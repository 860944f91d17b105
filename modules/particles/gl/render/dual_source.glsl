#ifdef FRAGMENT
uniform vec4 added;
uniform vec4 kept;

layout(location = 0, index = 0) out vec4 first;
layout(location = 0, index = 1) out vec4 second;

void main() {
    first = added;
    second = kept;
}
#endif
