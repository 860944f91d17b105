#include "programs.h"

#include <fmt/format.h>

#include "gl_lighting.h"
#include "joined_draw.h"

namespace mote::detail {
namespace {

constexpr std::string_view interfaceShader =
#include "interface.glsl.inc"
    ;
constexpr std::string_view flowShader =
#include "flow.glsl.inc"
    ;
constexpr std::string_view billboardShader =
#include "billboard.glsl.inc"
    ;
constexpr std::string_view trailShader =
#include "trail.glsl.inc"
    ;
constexpr std::string_view surfaceShader =
#include "surface.glsl.inc"
    ;

static_assert(sizeof(Billboard) == 2 * sizeof(glm::vec4) && sizeof(Look) == 6 * sizeof(glm::vec4) &&
                  sizeof(TrailPoint) == 3 * sizeof(glm::vec4),
              "The shaders read them by texel.");

gl::Source sourceOf(const ShaderSource& source, std::string_view otherwise) {
    return {source.origin.empty() ? otherwise : source.origin, source.code, source.line, source.keepsLines};
}

}  // namespace

gl::Program makeProgram(const gl::Context& context, Variant variant, const Material* material) {
    const gl::Source vertex = material != nullptr ? sourceOf(material->vertex, "material.vertex") : gl::Source{};
    const gl::Source fragment = material != nullptr ? sourceOf(material->fragment, "material.fragment") : gl::Source{};
    std::string defines = variant.geometry == Batch::Geometry::Meshes ? "#define MOTE_MESH\n" : "";
    const bool drawsTrails = variant.geometry == Batch::Geometry::Trails;
    if (drawsTrails)
        defines += fmt::format("#define MOTE_TRAILS\nconst int moteMostRuns = {};\n", JoinedDraw::mostRuns);
    if (variant.distorts) defines += "#define MOTE_DISTORTS\n";
    if (!vertex.text.empty()) defines += "#define MOTE_VERTEX_HOOK\n";
    if (!fragment.text.empty()) defines += "#define MOTE_FRAGMENT_HOOK\n#define MOTE_MATERIAL\n";

    // The user's code comes last, so that its macros can't reach Mote's.
    gl::Program program(context,
                        {{.text = defines},
                         {"interface.glsl", interfaceShader},
                         gl::Lighting::source(),
                         {"flow.glsl", flowShader},
                         {"billboard.glsl", billboardShader},
                         {"trail.glsl", drawsTrails ? trailShader : ""},
                         {"surface.glsl", surfaceShader}},
                        vertex, fragment);
    program.use();
    program.set("moteAtlas", int{AtlasUnit});
    program.set("moteStyles", int{StylesUnit});
    program.set("moteLooks", int{LooksUnit});
    program.set("moteTrailPoints", int{TrailPointsUnit});
    program.set("moteBillboards", int{BillboardsUnit});
    program.set("moteSceneDepth", int{SceneDepthUnit});
    program.set("moteSceneColor", int{SceneColorUnit});
    return program;
}

}  // namespace mote::detail
