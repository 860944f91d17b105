#include "draw_passes.h"

#include <algorithm>
#include <cstddef>

#include "effect_limits.h"
#include "entries.h"
#include "style_buffer.h"
#include "styles.h"

namespace mote::detail {
namespace {

using Pass = Batch::Pass;
using Geometry = Batch::Geometry;

bool has(const DrawList& list, Pass pass) {
    return std::any_of(list.batches().begin(), list.batches().end(),
                       [pass](const Batch& batch) { return batch.pass == pass; });
}

std::size_t particlesIn(const DrawList& list, const Batch& batch) {
    if (batch.geometry == Geometry::Trails) return 0;
    if (!batch.isOnGpu) return batch.count;
    std::size_t particles = 0;
    for (std::size_t i = 0; i < batch.count; i++) particles += GpuDrawPlan::of(list).cuts[batch.first + i].particles;
    return particles;
}

/// OpenGL 3.3 can't start a draw at a later instance, so the attributes start there instead.
void pointAtBillboards(GLuint buffer, std::size_t first, GLuint location) {
    const auto at = [first](std::size_t member) { return gl::offset(first * sizeof(Billboard) + member); };
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, sizeof(Billboard), at(offsetof(Billboard, position)));
    glVertexAttribPointer(location + 1, 2, GL_FLOAT, GL_FALSE, sizeof(Billboard), at(offsetof(Billboard, size)));
    glVertexAttribPointer(location + 2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Billboard),
                          at(offsetof(Billboard, color)));
    glVertexAttribIPointer(location + 3, 1, GL_UNSIGNED_INT, sizeof(Billboard), at(offsetof(Billboard, look)));
    for (GLuint attribute = location; attribute < location + 4; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, 1);
    }
}

}  // namespace

template <class Item>
void DrawPasses::Table::fill(Unit unit, GLenum format, std::span<const Item> items) const {
    // Mesa compiles a shader again if a buffer texture's size becomes a power of two, or its second byte 0.
    const std::size_t bytes = items.size_bytes() | 0x300U;
    glBindBuffer(GL_TEXTURE_BUFFER, buffer);
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_DRAW);
    if (!items.empty())
        glBufferSubData(GL_TEXTURE_BUFFER, 0, static_cast<GLsizeiptr>(items.size_bytes()), items.data());
    bind(unit, format, buffer);
}

void DrawPasses::Table::bind(Unit unit, GLenum format, GLuint from) const {
    activate(unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, from);
}

DrawPasses::DrawPasses(const gl::Context& context, const RendererSettings& settings)
    : context_(context),
      images_(settings.onWarning),
      atlas_(context, images_, settings.atlasMegabytes),
      materials_(context, settings.onWarning),
      materialTextures_(context, images_),
      meshes_(context),
      quads_(context),
      band_(context),
      bandCorners_(context),
      billboards_(context),
      styles_(context),
      looks_(context),
      trailPoints_(context),
      depth_(context, gl::Grab::Of::Depth),
      color_(context, gl::Grab::Of::Color),
      sceneSampler_(context) {
    glSamplerParameteri(sceneSampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    // The vertex's number would do, but some drivers draw nothing in a compatibility context without attribute 0.
    constexpr std::array<GLint, 4> corners{0, 1, 2, 3};
    glBindVertexArray(band_);
    gl::upload<GLint>(GL_ARRAY_BUFFER, bandCorners_, corners, GL_STATIC_DRAW);
    glVertexAttribIPointer(0, 1, GL_INT, 0, nullptr);
    glEnableVertexAttribArray(0);
    programFor({});
    if (!settings.measuresTime) return;
    sortTimer_.emplace(context);
    drawTimer_.emplace(context);
}

GpuTimes DrawPasses::times() {
    return {.sort = sortTimer_ ? sortTimer_->seconds() : 0, .draw = drawTimer_ ? drawTimer_->seconds() : 0};
}

const gl::Program& DrawPasses::programFor(Variant variant) {
    const auto known = programs_.find(variant);
    return (known != programs_.end() ? known : programs_.emplace(variant, makeProgram(context_, variant)).first)
        ->second;
}

void DrawPasses::preload(const EmitterProgram& emitter) {
    const RenderDef& render = emitter.definition->render;
    atlas_.find(particleStyle(emitter));
    if (emitter.definition->trail) atlas_.find(trailStyle(emitter));
    activate(AtlasUnit);
    atlas_.bind();
    if (render.mesh.data) meshes_.find(render.mesh.data);
    for (const std::vector<UniformProgram>* uniforms : {&emitter.render.uniforms, &emitter.shaderUniforms}) {
        for (const UniformProgram& uniform : *uniforms) {
            if (uniform.texture != nullptr) materialTextures_.bind(uniform.texture);
        }
    }

    const Batch batch{.pass = passOf(*emitter.definition),
                      .geometry = render.mesh.data ? Geometry::Meshes : Geometry::Quads,
                      .count = 1,
                      .render = &render};
    const MaterialProgram* material =
        render.material ? materials_.find(*render.material, Variant::of(batch), {emitter.name}) : nullptr;
    const gl::Program& program = material != nullptr ? material->program : programFor(Variant::of(batch));
    if (material != nullptr) {
        UniformList uniforms;
        uniforms.add(emitter.render.uniforms, std::vector<glm::vec4>(limits::listLength), {});
        program.use();
        material->uniforms.apply(uniforms.settings, materialTextures_);
    }
    warmUp(program, batch);
    const Batch trails{.pass = batch.pass, .geometry = Geometry::Trails, .count = 2};
    if (emitter.definition->trail) warmUp(programFor(Variant::of(trails)), trails);
}

void DrawPasses::warmUp(const gl::Program& program, const Batch& batch) {
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return;
    const DrawList empty;
    const DrawOptions options;
    const std::vector<glm::vec4> style(8, glm::vec4(1));
    styles_.fill<glm::vec4>(StylesUnit, GL_RGBA32F, style);
    looks_.fill<Look>(LooksUnit, GL_RGBA32UI, std::array<Look, 1>{});
    trailPoints_.fill<TrailPoint>(TrailPointsUnit, GL_RGBA32UI, std::array<TrailPoint, 2>{});
    billboards_.fill<Billboard>(BillboardsUnit, GL_RGBA32UI, std::array<Billboard, 1>{});
    const Stage stage{empty, options, batch.pass, beginPasses()};
    (batch.pass == Pass::Overlay ? glDisable : glEnable)(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(batch.pass == Pass::Opaque ? GL_TRUE : GL_FALSE);
    const auto drawNothing = [&] {
        program.use();
        begin(program, stage);
        program.set("moteDepthRange", glm::vec2(0));
        if (batch.geometry == Geometry::Trails) return submit(program, JoinedDraw::of({&batch, 1}, false));
        submit(program, batch);
    };
    if (batch.pass != Pass::Distortion) drawNothing();
    if (batch.pass == Pass::Opaque) return;
    // The scene's depth is bound whenever any particle in view is soft.
    bindScene(SceneDepthUnit, 0, depth_, stage.viewport);
    if (batch.pass == Pass::Distortion) bindScene(SceneColorUnit, 0, color_, stage.viewport);
    drawNothing();
}

glm::ivec4 DrawPasses::beginPasses() {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_SRC1_ALPHA);
    // A texture that the host has left on these units may be attached to this very framebuffer.
    for (const Unit unit : {SceneDepthUnit, SceneColorUnit}) {
        activate(unit);
        glBindTexture(GL_TEXTURE_2D, 0);
        glBindSampler(unit, 0);
    }
    glm::ivec4 viewport(0);
    glGetIntegerv(GL_VIEWPORT, &viewport.x);
    return viewport;
}

void DrawPasses::upload(const DrawList& list) {
    for (const Style& style : list.styles()) atlas_.find(style);
    activate(AtlasUnit);
    atlas_.bind();
    layOutStyles(list.styles(), atlas_, styleTexels_);
    styles_.fill<glm::vec4>(StylesUnit, GL_RGBA32F, styleTexels_);
    // Uploaded as integers, which arrive with all their bits.
    looks_.fill(LooksUnit, GL_RGBA32UI, list.looks());
    if (!list.trailPoints().empty()) trailPoints_.fill(TrailPointsUnit, GL_RGBA32UI, list.trailPoints());
    billboards_.fill(BillboardsUnit, GL_RGBA32UI, list.billboards());
}

bool DrawPasses::bindScene(Unit unit, GLuint given, gl::Grab& grab, glm::ivec4 viewport) const {
    activate(unit);
    glBindSampler(unit, sceneSampler_);
    if (given != 0 && grab.isDrawnTo(given)) given = 0;
    if (GLEW_EXT_texture_sRGB_decode != GL_FALSE) {
        const bool decodes = given != 0 || glIsEnabled(GL_FRAMEBUFFER_SRGB) != GL_FALSE;
        glSamplerParameteri(sceneSampler_, GL_TEXTURE_SRGB_DECODE_EXT, decodes ? GL_DECODE_EXT : GL_SKIP_DECODE_EXT);
    }
    if (given != 0) glBindTexture(GL_TEXTURE_2D, given);
    return given != 0 || grab.take(viewport);
}

DrawStats DrawPasses::draw(const DrawList& list, const DrawOptions& options, GpuBackEnd* gpu) {
    meshes_.dropUnused();
    upload(list);
    if (sortTimer_ && options.world) sortTimer_->begin();
    prepared_ = gpu != nullptr ? &gpu->prepare(list, options, {billboards_.buffer, looks_.buffer, trailPoints_.buffer})
                               : nullptr;
    if (sortTimer_ && options.world) sortTimer_->end();
    if (prepared_ != nullptr) {
        looks_.bind(LooksUnit, GL_RGBA32UI, prepared_->looks);
        trailPoints_.bind(TrailPointsUnit, GL_RGBA32UI, prepared_->points);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, prepared_->commands());
    }
    const glm::ivec4 viewport = beginPasses();

    DrawStats stats;
    if (options.world) {
        if (drawTimer_) drawTimer_->begin();
        drawWorld({list, options, Pass::Opaque, viewport}, stats, gpu);
        if (drawTimer_) drawTimer_->end();
    }
    if (options.overlay && options.nearest == -forever) {
        lighting_.choose({}, {});
        glDisable(GL_DEPTH_TEST);
        drawPass({list, options, Pass::Overlay, viewport}, stats);
    }
    return stats;
}

void DrawPasses::drawWorld(Stage stage, DrawStats& stats, GpuBackEnd* gpu) {
    const DrawList& list = stage.list;
    const View& view = list.view();
    const bool isFirstSlice = stage.options.farthest == forever;
    const auto drawOne = [&](Pass pass) {
        stage.pass = pass;
        drawPass(stage, stats);
    };
    // Copies the depth before opaque particles are drawn into it, or they would collide with themselves.
    if (gpu != nullptr && isFirstSlice) gpu->keepDepth(list, stage.viewport);
    lighting_.choose(view, list.lights());
    glEnable(GL_DEPTH_TEST);
    stage.depth = gl::WindowProjection(view.projection);
    glDepthFunc(stage.depth->isReversed() ? GL_GEQUAL : GL_LEQUAL);
    glDepthMask(GL_TRUE);
    drawOne(Pass::Opaque);
    glDepthMask(GL_FALSE);

    const bool distorts = has(list, Pass::Distortion);
    const bool softens = std::any_of(list.styles().begin(), list.styles().end(),
                                     [](const Style& style) { return style.render->soft > 0; });
    stage.knowsDepth = (softens || distorts) && bindScene(SceneDepthUnit, view.depthTexture, depth_, stage.viewport);
    // The host's copy has no particles in it, so it would wipe out any that have been drawn.
    const GLuint hostColor = has(list, Pass::Opaque) || !isFirstSlice ? 0 : view.colorTexture;
    const auto distort = [&] {
        if (distorts && bindScene(SceneColorUnit, hostColor, color_, stage.viewport)) drawOne(Pass::Distortion);
    };
    if (hostColor != 0) distort();
    drawOne(Pass::Transparent);
    if (hostColor == 0) distort();
}

void DrawPasses::drawPass(const Stage& stage, DrawStats& stats) {
    const gl::Program* current = nullptr;
    const auto use = [&](const gl::Program& program) {
        // Compiling leaves another program in use.
        program.use();
        if (std::exchange(current, &program) != &program) begin(program, stage);
        stats.drawCalls++;
    };
    const std::span<const Batch> batches = stage.list.batches();
    const bool fetchesQuads = stage.list.billboards().size_bytes() <= mostTexels_ * sizeof(glm::vec4);
    for (std::size_t next = 0; next < batches.size();) {
        const Batch& batch = batches[next];
        if (batch.pass != stage.pass || (batch.isOnGpu && prepared_ == nullptr)) {
            next++;
            continue;
        }
        const JoinedDraw joined = JoinedDraw::of(batches.subspan(next), fetchesQuads);
        const std::size_t count = joined.hasTrails() ? joined.batchCount() : 1;
        for (const Batch& drawn : batches.subspan(next, count)) stats.particles += particlesIn(stage.list, drawn);
        next += count;
        if (joined.hasTrails()) {
            const gl::Program& program = programFor({Geometry::Trails, Variant::of(batch).distorts});
            use(program);
            submit(program, joined);
            continue;
        }
        const MaterialProgram* material = batch.render != nullptr && batch.render->material
                                              ? materials_.find(*batch.render->material, Variant::of(batch), batch.user)
                                              : nullptr;
        const gl::Program& program = material != nullptr ? material->program : programFor(Variant::of(batch));
        use(program);
        if (material != nullptr) {
            program.set("time", batch.time);
            material->uniforms.apply(stage.list.uniforms().subspan(batch.firstUniform, batch.uniformCount),
                                     materialTextures_);
        }
        if (batch.isOnGpu) {
            submitIndirect(program, batch);
        } else {
            submit(program, batch);
        }
    }
}

void DrawPasses::begin(const gl::Program& program, const Stage& stage) const {
    const bool isOverlay = stage.pass == Pass::Overlay;
    const View view = isOverlay ? overlayView({stage.viewport.z, stage.viewport.w}) : stage.list.view();
    const DrawOptions& options = stage.options;
    constexpr float farthest = std::numeric_limits<float>::max();
    const bool mirrors = glm::determinant(glm::mat2(view.projection)) * glm::determinant(glm::mat3(view.view)) < 0;
    glFrontFace(mirrors ? GL_CW : GL_CCW);
    program.set("moteView", view.view);
    program.set("moteProjection", view.projection);
    if (stage.depth) {
        const glm::mat4& rows = stage.depth->matrix;
        program.set("moteDepthRows", glm::vec4(rows[2][2], rows[3][2], rows[2][3], rows[3][3]));
    }
    program.set("moteViewport", glm::vec4(stage.viewport));
    program.set("moteDepthPlane",
                options.depthPlane ? *options.depthPlane * glm::inverse(view.view) : glm::vec4(0, 0, -1, 0));
    program.set("moteDepthRange", isOverlay
                                      ? glm::vec2(-farthest, farthest)
                                      : glm::clamp(glm::vec2(options.nearest, options.farthest), -farthest, farthest));
    program.set("moteIsOverlay", isOverlay);
    program.set("moteIsLinear", options.linear);
    program.set("moteKnowsDepth", stage.knowsDepth);
    lighting_.apply(program);
}

const gl::UploadedMesh& DrawPasses::bindMesh(const gl::Program& program, const Batch& batch) {
    const gl::UploadedMesh& mesh = meshes_.find(batch.render->mesh.data);
    program.set("moteMeshIsClosed", mesh.isClosed);
    program.set("moteMeshRepeatsTexture", mesh.repeatsTexture);
    glBindVertexArray(mesh.layout);
    return mesh;
}

void DrawPasses::submitIndirect(const gl::Program& program, const Batch& batch) {
    const void* command = gl::offset(batch.first * GpuDrawing::commandBytes);
    if (batch.geometry == Geometry::Trails) {
        program.set("moteRuns", JoinedDraw::ofTrailsFrom(prepared_->firstPointOf(batch.first)).runs());
        glBindVertexArray(band_);
        glDrawArraysIndirect(GL_TRIANGLE_STRIP, command);
    } else if (batch.geometry == Geometry::Meshes) {
        if (bindMesh(program, batch).count == 0) return;
        pointAtBillboards(prepared_->billboards, 0, 3);
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, command);
    } else {
        glBindVertexArray(quads_);
        pointAtBillboards(prepared_->billboards, 0, 0);
        glMultiDrawArraysIndirect(GL_TRIANGLE_STRIP, command, static_cast<GLsizei>(batch.count),
                                  GpuDrawing::commandBytes);
    }
}

void DrawPasses::submit(const gl::Program& program, const JoinedDraw& joined) const {
    program.set("moteRuns", joined.runs());
    glBindVertexArray(band_);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(joined.instances()));
}

void DrawPasses::submit(const gl::Program& program, const Batch& batch) {
    const auto count = static_cast<GLsizei>(batch.count);
    if (batch.geometry == Geometry::Meshes) {
        const gl::UploadedMesh& mesh = bindMesh(program, batch);
        pointAtBillboards(billboards_.buffer, batch.first, 3);
        glDrawElementsInstanced(GL_TRIANGLES, mesh.count, GL_UNSIGNED_INT, nullptr, count);
    } else {
        glBindVertexArray(quads_);
        pointAtBillboards(billboards_.buffer, batch.first, 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
}

}  // namespace mote::detail
