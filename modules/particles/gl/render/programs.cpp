#include "programs.h"

#include "draw_records.h"
#include "gl_lighting.h"
#include "outlines.h"

namespace mote::detail {
namespace {

constexpr std::string_view interfaceShader =
#include "interface.glsl.inc"
    ;
constexpr std::string_view flowShader =
#include "flow.glsl.inc"
    ;
constexpr std::string_view trimShader =
#include "trim.glsl.inc"
    ;
constexpr std::string_view billboardShader =
#include "billboard.glsl.inc"
    ;
constexpr std::string_view bandShader =
#include "band.glsl.inc"
    ;
constexpr std::string_view geometryShader =
#include "geometry.glsl.inc"
    ;
constexpr std::string_view stripsShader =
#include "strips.glsl.inc"
    ;
constexpr std::string_view samplingShader =
#include "sampling.glsl.inc"
    ;
constexpr std::string_view layersShader =
#include "layers.glsl.inc"
    ;
constexpr std::string_view surfaceShader =
#include "surface.glsl.inc"
    ;

/// The records and constants that the shaders share with C++.
std::string declarations() {
    GlslWriter glsl;
    glsl.text = "uniform usamplerBuffer moteLooks, moteTrailPoints, moteBillboards;\n";
    glsl.addReader<Look, LookDetail, glsl::Style, glsl::Frame, glsl::Surface, glsl::Layer>(
        "texelFetch(moteLooks, int({}))");
    glsl.addReader<TrailPoint>("texelFetch(moteTrailPoints, int({}))");
    glsl.addReader<Billboard>("texelFetch(moteBillboards, int({}))");
    addCommandLayout(glsl);
    glsl.addChoices("moteBlend", choiceNames(Blend{}), "int");
    glsl.addChoices("moteWrap", choiceNames(Wrap{}), "int");
    glsl.addChoices("moteUse", choiceNames(LayerUse{}));
    glsl.addChoices("moteKind", choiceNames(GeometryKind{}));
    glsl.addChoices("moteTrim", choiceNames(Trim{}));
    glsl.addConstant("moteMostRuns", mostJoinedBatches, "int");
    glsl.addConstant("moteInstancesPerOctagon", instancesPerOctagon, "int");
    glsl.addConstant("moteOutlineCount", outlineCount);
    glsl.addConstant("moteOutlineLevels", outlineLevels);
    glsl.addConstant("moteFaintestOutline", faintestOutline);
    glsl.addConstant("moteOutlineStep", outlineStep);
    return glsl.text;
}

gl::Source sourceOf(const ShaderSource& source, std::string_view otherwise) {
    return {source.origin.empty() ? otherwise : source.origin, source.code, source.line, source.keepsLines};
}

}  // namespace

gl::Source coverShader() {
    return {
        "cover.glsl",
#include "cover.glsl.inc"
    };
}

gl::Program makeProgram(const gl::Context& context, Variant variant, const Material* material) {
    const gl::Source vertex = material != nullptr ? sourceOf(material->vertex, "material.vertex") : gl::Source{};
    const gl::Source fragment = material != nullptr ? sourceOf(material->fragment, "material.fragment") : gl::Source{};
    std::string defines = variant.geometry == Batch::Geometry::Meshes ? "#define MOTE_MESH\n" : "";
    const bool drawsTrails = variant.geometry == Batch::Geometry::Trails;
    const bool trims = material == nullptr && variant.geometry != Batch::Geometry::Meshes && !variant.distorts;
    if (drawsTrails) defines += "#define MOTE_STRIPS\n";
    if (variant.hasSurfaces) defines += "#define MOTE_SURFACES\n";
    if (variant.hasShadows) defines += "#define MOTE_SHADOWS\n";
    if (trims) defines += "#define MOTE_TRIMS\n";
    if (variant.isDualSource) defines += "#define MOTE_DUAL_SOURCE\n";
    if (variant.distorts) defines += "#define MOTE_DISTORTS\n";
    if (!vertex.text.empty()) defines += "#define MOTE_VERTEX_HOOK\n";
    if (!fragment.text.empty()) defines += "#define MOTE_FRAGMENT_HOOK\n#define MOTE_MATERIAL\n";

    // The user's code comes last, so that its macros can't reach Mote's.
    gl::Program program(context,
                        {{.text = defines + declarations()},
                         {"interface.glsl", interfaceShader},
                         gl::Lighting::source(),
                         {"flow.glsl", flowShader},
                         {"trim.glsl", trims ? trimShader : ""},
                         {"billboard.glsl", billboardShader},
                         {"band.glsl", drawsTrails ? bandShader : ""},
                         {"geometry.glsl", drawsTrails && variant.hasSurfaces ? geometryShader : ""},
                         {"strips.glsl", drawsTrails ? stripsShader : ""},
                         {"sampling.glsl", samplingShader},
                         {"layers.glsl", variant.hasSurfaces ? layersShader : ""},
                         {"surface.glsl", surfaceShader}},
                        vertex, fragment);
    program.use();
    program.set("moteAtlas", int{AtlasUnit});
    program.set("moteOrder", int{OrderUnit});
    program.set("moteLooks", int{LooksUnit});
    program.set("moteTrailPoints", int{TrailPointsUnit});
    program.set("moteBillboards", int{BillboardsUnit});
    program.set("moteSceneDepth", int{SceneDepthUnit});
    program.set("moteSceneColor", int{SceneColorUnit});
    program.set("moteShadowMap", int{shadowMapUnit});
    return program;
}

}  // namespace mote::detail
