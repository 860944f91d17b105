#include "opaque_pass.h"

#include "gl_state_guard.h"

namespace mote::detail {
namespace {

constexpr std::string_view meshShader =
#include "mesh.glsl.inc"
    ;

enum MeshUnit : GLuint { ColorUnit, EmissiveUnit, NormalUnit, MetallicRoughnessUnit, JointsUnit, MeshShadowUnit };

using Shading = ModelMaterial::Shading;

ModelTexture colorMapOf(const MeshBatch& batch) {
    if (batch.material != nullptr) return batch.material->colorMap;
    return {batch.texture != nullptr ? *batch.texture : nullptr};
}

float alphaCutoffOf(const MeshBatch& batch) {
    return batch.material != nullptr ? batch.material->alphaCutoff : batch.alphaCutoff;
}

Shading shadingOf(const MeshBatch& batch) {
    return batch.material != nullptr ? batch.material->shading : Shading::Matte;
}

/// Points the per-instance attributes at instance `first`. The vertex array and the instance buffer must be bound.
void pointAtInstances(std::size_t first) {
    constexpr GLuint firstAttribute = 8;
    constexpr std::array sizes{4, 4, 4, 4, 4, 2};
    static_assert(sizeof(MeshInstance) == 22 * sizeof(float));
    for (GLuint i = 0; i < sizes.size(); i++) {
        glVertexAttribPointer(firstAttribute + i, sizes.at(i), GL_FLOAT, GL_FALSE, sizeof(MeshInstance),
                              gl::offset(first * sizeof(MeshInstance) + i * sizeof(glm::vec4)));
        glVertexAttribDivisor(firstAttribute + i, 1);
        glEnableVertexAttribArray(firstAttribute + i);
    }
}

void setMaterial(const gl::Program& program, const MeshBatch& batch) {
    program.set("alphaCutoff", alphaCutoffOf(batch));
    program.set("isUnlit", shadingOf(batch) == Shading::Unlit);
    if (shadingOf(batch) != Shading::Physical) return;
    const ModelMaterial& material = *batch.material;
    program.set("emissive", material.emissive);
    program.set("metallicRoughness", glm::vec2(material.metallic, material.roughness));
    program.set("normalScale", material.normalMap.image ? material.normalScale : 0);
}

}  // namespace

OpaquePass::OpaquePass(const gl::Context& context, const WarningHandler& onWarning)
    : context_(context),
      meshes_(context),
      textures_(context, onWarning),
      instances_(context),
      joints_(context),
      lighting_(context) {}

const gl::Program& OpaquePass::programFor(const MeshBatch& batch, Output output) {
    const bool isMasked = alphaCutoffOf(batch) > 0;
    const bool isDepth = output == Output::Depth;
    const std::array<std::pair<bool, std::string_view>, 6> features{
        {{batch.weights != nullptr, "SKINNED"},
         {isMasked, "MASKED"},
         {colorMapOf(batch).image && (isMasked || !isDepth), "TEXTURED"},
         {shadingOf(batch) == Shading::Physical && !isDepth, "PHYSICAL"},
         {isDepth, "DEPTH_ONLY"},
         {output == Output::ColorWithShadows, "MOTE_SHADOWS"}}};
    unsigned key = 0;
    for (const auto& [isOn, name] : features) key = key * 2 + (isOn ? 1 : 0);
    if (const auto known = programs_.find(key); known != programs_.end()) return known->second;

    std::string defines;
    for (const auto& [isOn, name] : features) {
        if (isOn) defines.append("#define ").append(name).push_back('\n');
    }
    gl::Program program(context_, {{.text = defines}, gl::Lighting::source(), {"mesh.glsl", meshShader}});
    program.use();
    program.set("emissiveMap", int{EmissiveUnit});
    program.set("normalMap", int{NormalUnit});
    program.set("metallicRoughnessMap", int{MetallicRoughnessUnit});
    program.set("jointRows", int{JointsUnit});
    program.set("moteShadowMap", int{MeshShadowUnit});
    return programs_.emplace(key, std::move(program)).first->second;
}

void OpaquePass::bindTextures(const MeshBatch& batch, Output output) {
    if (const ModelTexture color = colorMapOf(batch); color.image) textures_.bind(ColorUnit, color, true);
    if (shadingOf(batch) != Shading::Physical || output == Output::Depth) return;
    textures_.bind(EmissiveUnit, batch.material->emissiveMap, true);
    textures_.bind(NormalUnit, batch.material->normalMap, false);
    textures_.bind(MetallicRoughnessUnit, batch.material->metallicRoughnessMap, false);
}

const gl::UploadedMesh* OpaquePass::bindMesh(const MeshBatch& batch) {
    const gl::UploadedMesh& mesh = meshes_.find(*batch.mesh);
    if (batch.firstIndex >= static_cast<std::uint32_t>(mesh.count)) return nullptr;
    glBindVertexArray(mesh.layout);
    if (batch.weights == nullptr) return &mesh;
    const auto [buffer, isNew] = weights_.try_emplace(*batch.mesh, context_);
    if (!isNew) return &mesh;
    gl::upload<VertexWeights>(GL_ARRAY_BUFFER, buffer->second, *batch.weights, GL_STATIC_DRAW);
    glVertexAttribIPointer(3, 4, GL_UNSIGNED_INT, sizeof(VertexWeights), gl::offset(offsetof(VertexWeights, joints)));
    glVertexAttribPointer(4, 4, GL_FLOAT, GL_FALSE, sizeof(VertexWeights),
                          gl::offset(offsetof(VertexWeights, weights)));
    for (const GLuint attribute : {3U, 4U}) glEnableVertexAttribArray(attribute);
    return &mesh;
}

void OpaquePass::preload(const Scene& scene, bool hasShadows) {
    context_.state().keep(GL_ARRAY_BUFFER);
    Frustum everything({});
    everything.planes.fill({0, 0, 0, 1});
    batches_.build(scene, everything, ~0U, MeshBatches::For::Picture);
    for (const MeshBatch& batch : batches_.batches) {
        if (hasShadows) programFor(batch, Output::Depth);
        programFor(batch, hasShadows ? Output::ColorWithShadows : Output::Color);
        bindTextures(batch, Output::Color);
        bindMesh(batch);
    }
}

void OpaquePass::drawBatches(const View& view, Output output, RenderStats& stats) {
    if (batches_.batches.empty()) return;
    context_.state().keep(GL_ARRAY_BUFFER);
    gl::upload<MeshInstance>(GL_ARRAY_BUFFER, instances_, batches_.instances, GL_STREAM_DRAW);
    if (!batches_.jointRows.empty()) joints_.fill(JointsUnit, {std::as_bytes(std::span(batches_.jointRows))});
    const bool isViewMirrored =
        glm::determinant(glm::mat2(view.projection)) * glm::determinant(glm::mat3(view.view)) < 0;
    context_.state().keep(GL_CULL_FACE_MODE);
    glCullFace(GL_BACK);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    const gl::Program* current = nullptr;
    for (const MeshBatch& batch : batches_.batches) {
        const gl::Program& program = programFor(batch, output);
        if (std::exchange(current, &program) != &program) {
            program.use();
            program.set("view", view.view);
            program.set("projection", view.projection);
            program.set("worldUp", glm::vec3(view.view[1]));
            if (output != Output::Depth) lighting_.apply(program);
        }
        const gl::UploadedMesh* mesh = bindMesh(batch);
        if (mesh == nullptr) continue;
        setMaterial(program, batch);
        bindTextures(batch, output);
        const bool hasOneSide = output != Output::Depth && batch.material != nullptr && !batch.material->isDoubleSided;
        (hasOneSide ? glEnable : glDisable)(GL_CULL_FACE);
        glFrontFace(batch.isMirrored != isViewMirrored ? GL_CW : GL_CCW);
        glBindBuffer(GL_ARRAY_BUFFER, instances_);
        pointAtInstances(batch.firstInstance);
        const std::uint32_t count =
            std::min(batch.indexCount, static_cast<std::uint32_t>(mesh->count) - batch.firstIndex);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                                gl::offset(batch.firstIndex * sizeof(std::uint32_t)),
                                static_cast<GLsizei>(batch.instanceCount));
        stats.meshDrawCalls++;
    }
    glFrontFace(GL_CCW);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

void OpaquePass::draw(const Scene& scene, const View& view, std::span<const Light> moreLights, RenderStats& stats) {
    meshes_.dropUnused();
    textures_.dropUnused();
    std::erase_if(weights_, [](const auto& known) { return known.first.expired(); });
    lighting_.choose(view, moreLights);
    stats.meshes = batches_.build(scene, Frustum(view), view.mask, MeshBatches::For::Picture);
    if (lighting_.hasShadows()) lighting_.bindShadowMap(MeshShadowUnit);
    drawBatches(view, lighting_.hasShadows() ? Output::ColorWithShadows : Output::Color, stats);
}

void OpaquePass::drawShadows(const Scene& scene, const View& lightView, RenderStats& stats) {
    batches_.build(scene, Frustum(lightView), lightView.mask, MeshBatches::For::Shadows);
    drawBatches(lightView, Output::Depth, stats);
}

}  // namespace mote::detail
