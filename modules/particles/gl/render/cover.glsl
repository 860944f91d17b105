// One triangle that covers the viewport, whatever clip distances the host has switched on.

#ifdef VERTEX
out float gl_ClipDistance[8];

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.5, 1);
    for (int k = 0; k < 8; k++) gl_ClipDistance[k] = 1.0;
}
#endif
