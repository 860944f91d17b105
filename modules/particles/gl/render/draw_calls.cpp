#include "draw_calls.h"

#include <algorithm>
#include <cstddef>

namespace mote::detail {
namespace {

using Geometry = Batch::Geometry;

/// More quads than this are too small on average for an octagon to save what its vertices cost.
constexpr std::size_t mostOctagons = 65536;
constexpr GLuint billboardAttributes = 4;

bool isTrail(const Batch& batch) { return batch.geometry == Geometry::Trails; }

bool isMadeOfStrips(const Batch& batch) {
    return batch.geometry != Geometry::Quads && batch.geometry != Geometry::Meshes;
}

/// Joins as many of the first batches as can be drawn together. Without `fetchesQuads`, the CPU's quads join nothing.
DrawCall join(std::span<const Batch> batches, bool fetchesQuads) {
    const Batch& first = batches.front();
    if (!first.isOnGpu) batches = batches.first(std::min(batches.size(), mostJoinedBatches));
    const auto end = std::find_if_not(batches.begin(), batches.end(), [&](const Batch& batch) {
        return batch.pass == first.pass && batch.isOnGpu == first.isOnGpu &&
               batch.isHalfResolution == first.isHalfResolution && batch.geometry != Geometry::Meshes &&
               batch.material() == nullptr && !subtracts(batch) &&
               (isMadeOfStrips(batch) || batch.isOnGpu || fetchesQuads);
    });
    if (std::none_of(batches.begin(), end, isMadeOfStrips)) return {batches.first(1), isMadeOfStrips(first)};
    return {{batches.begin(), end}, true};
}

std::uint32_t instancesOf(const Batch& batch, QuadShape quad) {
    if (isTrail(batch)) return piecesPerBand(batch.smoothing) * (batch.count - 1);
    return batch.count * (batch.geometry == Geometry::Quads ? quad.instances : piecesOf(*batch.render));
}

/// OpenGL 3.3 can't start a draw at a later instance, so the attributes start there instead.
void pointAtBillboards(std::size_t first, GLuint location) {
    const auto at = [first](std::size_t member) { return gl::offset(first * sizeof(Billboard) + member); };
    glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof(Billboard), at(offsetof(Billboard, position)));
    glVertexAttribPointer(location + 1, 2, GL_FLOAT, GL_FALSE, sizeof(Billboard), at(offsetof(Billboard, size)));
    glVertexAttribIPointer(location + 2, 1, GL_UNSIGNED_INT, sizeof(Billboard), at(offsetof(Billboard, color)));
    glVertexAttribIPointer(location + 3, 1, GL_UNSIGNED_INT, sizeof(Billboard), at(offsetof(Billboard, look)));
    for (GLuint attribute = location; attribute < location + billboardAttributes; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

const void* commandOf(const Batch& batch) {
    return gl::offset(sizeof(glsl::SortHeader) + batch.first * sizeof(glsl::Command));
}

}  // namespace

std::size_t particlesIn(const DrawList& list, const Batch& batch) {
    if (isTrail(batch)) return 0;
    if (!batch.isOnGpu) return batch.count;
    std::size_t particles = 0;
    for (std::size_t i = 0; i < batch.count; i++) particles += GpuDrawPlan::of(list).cuts[batch.first + i].particles;
    return particles;
}

QuadShape DrawCall::quadShape() const {
    if (trim != Trim::Octagon) return {};
    return hasStrips ? QuadShape{.instances = instancesPerOctagon} : QuadShape{.vertices = octagonVertices};
}

DrawCalls::DrawCalls(const gl::Context& context, bool trims)
    : meshes(context), context_(context), trims_(trims), quads_(context), fetching_(context), zeros_(context) {
    // Some drivers draw nothing in a compatibility context without attribute 0. All instances share its one value.
    context.state().keep(GL_VERTEX_ARRAY_BINDING);
    context.state().keep(GL_ARRAY_BUFFER);
    glBindVertexArray(fetching_);
    gl::upload<float>(GL_ARRAY_BUFFER, zeros_, std::array<float, 4>{}, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    glVertexAttribDivisor(0, 1U << 30U);
    glEnableVertexAttribArray(0);
}

void DrawCalls::plan(const DrawList& list, bool hasGpu) {
    std::size_t particles = 0;
    for (const Batch& batch : list.batches()) particles += particlesIn(list, batch);
    const Trim trim = particles > mostOctagons ? Trim::Rectangle : Trim::Octagon;
    // The GPU's billboards take the place of the list's own in their table.
    const bool fetchesQuads = !hasGpu && list.billboards().size() * wordsOf<Billboard> <= context_.limits.bufferTexels;
    calls_.clear();
    shapes_.assign(GpuDrawPlan::of(list).cuts.size(), {});
    for (std::span<const Batch> rest = list.batches(); !rest.empty();) {
        DrawCall call = join(rest, fetchesQuads);
        rest = rest.subspan(call.batches.size());
        const Batch& first = call.first();
        if (first.isOnGpu && !hasGpu) continue;
        if (trims_ && first.geometry != Geometry::Meshes && first.material() == nullptr &&
            first.pass != Batch::Pass::Distortion)
            call.trim = trim;
        calls_.push_back(call);
        for (const Batch& batch : call.batches) {
            if (batch.isOnGpu) std::fill_n(shapes_.begin() + batch.first, batch.count, call.quadShape());
        }
    }
}

void DrawCalls::submit(const gl::Program& program, const DrawCall& call, const DrawTables& tables) {
    const Batch& first = call.first();
    program.set("moteLooksAt", tables.wordsBeforeLooks());
    program.set("moteIsIndirect", first.isOnGpu);
    program.set("moteTrim", static_cast<GLuint>(call.trim));
    tables.bindBillboardsOf(first);
    if (first.geometry == Geometry::Meshes) return submitMeshes(program, first, tables.billboardBuffer());
    if (first.isOnGpu) {
        const std::uint32_t commands = call.batches.back().first + call.batches.back().count - first.first;
        glBindVertexArray(fetching_);
        glMultiDrawArraysIndirect(GL_TRIANGLE_STRIP, commandOf(first), static_cast<GLsizei>(commands),
                                  sizeof(glsl::Command));
    } else if (call.hasStrips) {
        submitJoined(program, call);
    } else {
        glBindVertexArray(quads_);
        context_.state().bindBuffer(GL_ARRAY_BUFFER, tables.billboardBuffer());
        pointAtBillboards(first.first, 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, static_cast<GLsizei>(call.quadShape().vertices),
                              static_cast<GLsizei>(first.count));
    }
}

void DrawCalls::submitJoined(const gl::Program& program, const DrawCall& call) const {
    std::array<glm::uvec2, mostJoinedBatches> runs;
    runs.fill({~0U, 0});
    std::uint32_t instances = 0;
    for (std::size_t i = 0; i < call.batches.size(); i++) {
        const Batch& batch = call.batches[i];
        instances += instancesOf(batch, call.quadShape());
        runs[i] = {instances, 2 * batch.first + (isTrail(batch) ? 1 : 0)};
    }
    program.set("moteRuns", runs);
    glBindVertexArray(fetching_);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(instances));
}

void DrawCalls::submitMeshes(const gl::Program& program, const Batch& batch, GLuint billboards) {
    constexpr GLuint firstAttribute = 3;
    const gl::UploadedMesh& mesh = meshes.find(batch.render->mesh.data);
    if (mesh.count == 0) return;
    const Sides sides = batch.render->sides;
    const bool hidesBack = sides == Sides::Front || (sides == Sides::Auto && mesh.isClosed);
    program.set("moteMeshHiddenSide", hidesBack ? -1.0F : (sides == Sides::Back ? 1.0F : 0.0F));
    program.set("moteMeshRepeatsTexture", mesh.repeatsTexture);
    context_.state().turnOff(GL_PRIMITIVE_RESTART);
    glBindVertexArray(mesh.layout);
    if (batch.isOnGpu) {
        for (GLuint i = 0; i < billboardAttributes; i++) glDisableVertexAttribArray(firstAttribute + i);
        program.set("moteMeshCommand", batch.first);
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, commandOf(batch));
    } else {
        context_.state().bindBuffer(GL_ARRAY_BUFFER, billboards);
        pointAtBillboards(batch.first, firstAttribute);
        glDrawElementsInstanced(GL_TRIANGLES, mesh.count, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.count));
    }
}

void DrawCalls::coverViewport() const {
    glBindVertexArray(fetching_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace mote::detail
