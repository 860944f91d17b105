#include "opaque_pass.h"

namespace mote::detail {
namespace {

constexpr std::string_view meshShader =
#include "mesh.glsl.inc"
    ;

}  // namespace

OpaquePass::OpaquePass(const gl::Context& context)
    : program_(context, {gl::Lighting::source(), {"mesh.glsl", meshShader}}), meshes_(context) {}

std::size_t OpaquePass::draw(const Scene& scene, const View& view, std::span<const Light> moreLights) {
    meshes_.dropUnused();
    program_.use();
    program_.set("view", view.view);
    program_.set("projection", view.projection);
    lighting_.choose(view, moreLights);
    lighting_.apply(program_);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);

    std::size_t drawn = 0;
    scene.root().forEach<MeshNode>([&](const MeshNode& node) {
        if (!node.visible || !node.mesh.data || (node.mask & view.mask) == 0) return;
        const gl::UploadedMesh& mesh = meshes_.find(node.mesh.data);
        if (mesh.count == 0) return;
        program_.set("model", node.worldTransform());
        program_.set("color", node.color.linear());
        program_.set("glow", node.glow.linear());
        glBindVertexArray(mesh.layout);
        glDrawElements(GL_TRIANGLES, mesh.count, GL_UNSIGNED_INT, nullptr);
        drawn++;
    });
    glDisable(GL_DEPTH_TEST);
    return drawn;
}

}  // namespace mote::detail
