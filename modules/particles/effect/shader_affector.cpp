#include <mote/shader_affector.h>

#include "render_prepare.h"

namespace mote {

void ShaderAffector::describe(Fields& fields) {
    constexpr std::string_view starter = R"(|
  void process(inout Particle p) {
      p.velocity.x += sin(time * 3.0) * dt;
  }
)";
    fields.add("file", file)
        .role(detail::FieldRole::ShaderFile)
        .help("A file of GLSL with a function `start` or `process`. Give this or `code`.");
    fields.add("code", code).startsAs(starter).help("In place of `file`: the GLSL itself.");
    fields.add("uniforms", uniforms)
        .help("`name: value`: a number, a vector, a colour, a texture, `$parameter`, or a curve over the emitter.");
    fields.add("motion", motion).help("Off, velocity no longer moves particles; the shader places them.");
    fields.require(file.path.empty() || code == ShaderSource{}, "code", "give 'file' or 'code', not both");
}

Status ShaderAffector::prepare(const Files& files) {
    Diagnostics said;
    source = file.path.empty() ? code : ShaderSource{.file = file};
    detail::prepareShader(source, {"start", "process"}, {.diagnostics = &said, .source = &files});
    return said;
}

std::vector<std::string> ShaderAffector::channels() const {
    return {"stretch.x", "stretch.y", "rotation", "color.r",  "color.g", "color.b",
            "color.a",   "custom.x",  "custom.y", "custom.z", "custom.w"};
}

Glsl ShaderAffector::glsl() const {
    return {.init = R"(moteFrame = channel("flipbook.frame"); start(p); channel("flipbook.frame") = moteFrame;)",
            .apply = R"(moteFrame = channel("flipbook.frame"); process(p); channel("flipbook.frame") = moteFrame;)"};
}

}  // namespace mote
