#include "draw_passes.h"

#include "list_host.h"

#include <algorithm>
#include <set>

#include "dual_source.h"
#include "effect_limits.h"
#include "entries.h"
#include "gl_window_space.h"
#include "styles.h"
#include "warn.h"

namespace mote::detail {
namespace {

using Pass = Batch::Pass;
using Geometry = Batch::Geometry;

bool has(const DrawList& list, Pass pass) {
    return std::any_of(list.batches().begin(), list.batches().end(),
                       [pass](const Batch& batch) { return batch.pass == pass; });
}

/// Whether a particle may keep more of one channel of the background than of another.
bool multiplies(const DrawList& list) {
    return std::any_of(list.styles().begin(), list.styles().end(), [](const Style& style) {
        return style.render->blendMode() == Blend::Multiply || style.render->blendMode() == Blend::MultiplyAdd;
    });
}

}  // namespace

DrawPasses::DrawPasses(const gl::Context& context, const RendererSettings& settings)
    : context_(context),
      images_(settings.onWarning),
      atlas_(context, images_, settings.atlasMegabytes),
      materials_(context, settings.onWarning),
      materialTextures_(context, images_),
      lighting_(context),
      tables_(context, settings.onWarning),
      calls_(context, settings.trimsQuads),
      depth_(context, gl::Grab::Of::Depth),
      color_(context, gl::Grab::Of::Color),
      sceneSampler_(context),
      isDualSource_(settings.usesDualSourceBlending) {
    glSamplerParameteri(sceneSampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    context.state().prepareDrawing();
    if (isDualSource_ && !blendsTwoSources(context, calls_)) {
        isDualSource_ = false;
        warn(settings.onWarning, {.message = "this driver's dual-source blending doesn't work, so particles are drawn "
                                             "without it; the picture is the same"});
    }
    programFor({.isDualSource = isDualSource_});
    if (!settings.measuresTime) return;
    sortTimer_.emplace(context);
    drawTimer_.emplace(context);
}

GpuTimes DrawPasses::times() {
    return {.sort = sortTimer_ ? sortTimer_->seconds() : 0, .draw = drawTimer_ ? drawTimer_->seconds() : 0};
}

Variant DrawPasses::variantOf(const DrawCall& call) const {
    return {call.geometry(), call.first().pass == Pass::Distortion, isDualSource_, hasSurfaces_, hasShadows_};
}

const gl::Program& DrawPasses::programFor(Variant variant) {
    const auto known = programs_.find(variant);
    return (known != programs_.end() ? known : programs_.emplace(variant, makeProgram(context_, variant)).first)
        ->second;
}

void DrawPasses::loadAssets(const EmitterProgram& emitter) {
    atlas_.find(particleStyle(emitter));
    for (const TextureLayer& layer : emitter.definition->render.layers)
        framesOfLayer(atlas_, emitter.definition->render, layer);
    if (emitter.definition->trail) atlas_.find(trailStyle(emitter));
    if (const std::shared_ptr<const Mesh>& mesh = emitter.definition->render.mesh.data) calls_.meshes.find(mesh);
    for (const std::vector<UniformProgram>* uniforms : {&emitter.render.uniforms, &emitter.shaderUniforms}) {
        for (const UniformProgram& uniform : *uniforms) {
            if (uniform.texture != nullptr) materialTextures_.bind(FirstMaterialUnit, uniform.texture);
        }
    }
}

void DrawPasses::preload(std::span<const EmitterProgram> emitters, gl::TargetFacts& target, bool expectsShadows) {
    for (const EmitterProgram& emitter : emitters) loadAssets(emitter);
    tables_.upload(DrawList(), atlas_);
    const gl::OneDrawBuffer oneBuffer(context_, target);
    beginPasses(target);
    // If any effect in view needs a surface, all are drawn with the programs that have surfaces.
    hasSurfaces_ = std::any_of(emitters.begin(), emitters.end(), [](const EmitterProgram& emitter) {
        return needsSurface(particleStyle(emitter)) || (emitter.definition->trail && needsSurface(trailStyle(emitter)));
    });
    hasShadows_ = expectsShadows && std::any_of(emitters.begin(), emitters.end(), [](const EmitterProgram& emitter) {
                      return emitter.definition->render.lit;
                  });
    std::set<std::tuple<Pass, Geometry, bool>> warm;
    for (const EmitterProgram& emitter : emitters) {
        const RenderDef& render = emitter.definition->render;
        const auto warmUpFor = [&](Geometry geometry, bool hasMaterial) {
            const Batch batch{.pass = passOf(*emitter.definition),
                              .geometry = geometry,
                              .count = geometry == Geometry::Trails ? 2U : 1U,
                              .render = &render,
                              .user = {hasMaterial ? std::string_view(emitter.name) : ""},
                              .isHalfResolution = isDrawnAtHalfResolution(*emitter.definition)};
            const DrawCall call{{&batch, 1}, geometry != Geometry::Quads && geometry != Geometry::Meshes};
            if (hasMaterial || warm.emplace(batch.pass, call.geometry(), batch.isHalfResolution).second)
                warmUp(call, emitter, target);
        };
        warmUpFor(batchGeometryOf(render), render.material.has_value());
        if (emitter.definition->trail)
            warmUpFor(Geometry::Trails, render.material && sharesSurface(*emitter.definition));
    }
}

const MaterialProgram* DrawPasses::materialFor(const DrawCall& call) {
    const Batch& batch = call.first();
    if (batch.material() == nullptr) return nullptr;
    // A material mustn't be compiled anew because another effect has come into view.
    Variant variant = variantOf(call);
    const RenderDef& render = *batch.render;
    variant.hasSurfaces =
        call.hasStrips || hasLayeredSurface(render) || !render.depthTest || render.varyingIntensity || render.mesh.data;
    variant.hasShadows = hasShadows_ && render.lit;
    return materials_.find(*batch.material(), variant, batch.user);
}

void DrawPasses::warmUp(const DrawCall& call, const EmitterProgram& emitter, gl::TargetFacts& target) {
    const Batch& batch = call.first();
    const MaterialProgram* material = materialFor(call);
    const gl::Program& program = material != nullptr ? material->program : programFor(variantOf(call));
    if (batch.isHalfResolution && !half_) half_.emplace(context_, calls_);
    if (glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) return;
    if (material != nullptr) {
        UniformList uniforms;
        uniforms.add(emitter.render.uniforms, std::vector<glm::vec4>(limits::listLength), {}, 0);
        program.use();
        material->uniforms.apply(uniforms.settings, materialTextures_);
    }
    const DrawList empty;
    const DrawOptions options;
    DrawStats stats;
    const Stage stage{empty, options, target, stats, batch.pass};
    (batch.pass == Pass::Overlay ? glDisable : glEnable)(GL_DEPTH_TEST);
    glDepthMask(batch.pass == Pass::Opaque ? GL_TRUE : GL_FALSE);
    const auto drawNothing = [&] {
        const HalfResolution::Depth depth{.isBound = sceneDepth_ != 0};
        if (batch.isHalfResolution) half_->begin(target, depth);
        setState(stage, call, empty.view());
        setUniforms(program, stage, empty.view());
        program.set("moteDepthRange", glm::vec2(0));
        calls_.submit(program, call, tables_);
        if (batch.isHalfResolution) half_->end(target, depth);
    };
    sceneDepth_ = 0;
    if (batch.pass != Pass::Distortion) drawNothing();
    if (batch.pass == Pass::Opaque) return;
    // The scene's depth is bound whenever any particle in view is soft.
    sceneDepth_ = bindScene(SceneDepthUnit, 0, depth_, target);
    if (batch.pass == Pass::Distortion) bindScene(SceneColorUnit, 0, color_, target);
    drawNothing();
    beginPasses(target);
}

void DrawPasses::beginPasses(gl::TargetFacts& target) const {
    gl::StateGuard& state = context_.state();
    state.prepareDrawing();
    if (target.isMultisampled()) state.turnOffMultisampleTricks();
    // A texture that the host has left on this unit may be attached to this very framebuffer.
    state.activate(SceneDepthUnit, GL_TEXTURE_2D, 0);
    glBindTexture(GL_TEXTURE_2D, 0);
}

GLuint DrawPasses::bindScene(Unit unit, GLuint given, gl::Grab& grab, gl::TargetFacts& target) const {
    context_.state().activate(unit, GL_TEXTURE_2D, sceneSampler_);
    if (given != 0 && grab.isDrawnTo(given, target)) given = 0;
    if (given == 0 && !grab.take(target)) return 0;
    if (unit == SceneColorUnit && GLEW_EXT_texture_sRGB_decode != GL_FALSE) {
        const bool decodes = given != 0 || !grab.isSrgb() || target.isEnabled(GL_FRAMEBUFFER_SRGB);
        glSamplerParameteri(sceneSampler_, GL_TEXTURE_SRGB_DECODE_EXT, decodes ? GL_DECODE_EXT : GL_SKIP_DECODE_EXT);
    }
    if (given != 0) glBindTexture(GL_TEXTURE_2D, given);
    return given != 0 ? given : grab.texture();
}

DrawStats DrawPasses::draw(const DrawList& list, const DrawOptions& options, gl::TargetFacts& target, GpuBackEnd* gpu) {
    calls_.meshes.dropUnused();
    calls_.plan(list, gpu != nullptr);
    hasSurfaces_ = std::any_of(list.styles().begin(), list.styles().end(), needsSurface);
    GpuDrawing::Uploaded uploaded = tables_.upload(list, atlas_);
    uploaded.shapes = calls_.shapes();
    if (sortTimer_ && options.world) sortTimer_->begin();
    if (gpu != nullptr) tables_.bind(gpu->prepare(list, options, uploaded));
    if (sortTimer_ && options.world) sortTimer_->end();

    const gl::OneDrawBuffer oneBuffer(context_, target);
    beginPasses(target);
    DrawStats stats;
    if (options.world) {
        if (drawTimer_) drawTimer_->begin();
        drawWorld({list, options, target, stats}, gpu);
        if (drawTimer_) drawTimer_->end();
    }
    if (options.overlay && !options.opaqueOnly && options.nearest == -forever) {
        hasShadows_ = false;
        lighting_.choose({}, {});
        glDisable(GL_DEPTH_TEST);
        drawPass({list, options, target, stats, Pass::Overlay});
    }
    return stats;
}

void DrawPasses::drawWorld(Stage stage, GpuBackEnd* gpu) {
    const DrawList& list = stage.list;
    const View& view = list.view();
    gl::TargetFacts& target = stage.target;
    const bool isFirstSlice = stage.options.farthest == forever;
    const auto drawOne = [&](Pass pass) {
        stage.pass = pass;
        drawPass(stage);
    };
    const bool usesDepth = stage.options.usesDepth && !ListHost::of(list).isFlat;
    // Copies the depth before opaque particles are drawn into it, or they would collide with themselves.
    if (usesDepth && gpu != nullptr && isFirstSlice && !stage.options.opaqueOnly) gpu->keepDepth(list, target);
    lighting_.choose(view, ListHost::ownLightsOf(list));
    hasShadows_ = lighting_.hasShadows() && std::any_of(list.styles().begin(), list.styles().end(),
                                                        [](const Style& style) { return style.render->lit; });
    if (hasShadows_) lighting_.bindShadowMap(shadowMapUnit);
    (usesDepth ? glEnable : glDisable)(GL_DEPTH_TEST);
    stage.depthTest = gl::isDepthReversed(view.projection, target) ? GL_GEQUAL : GL_LEQUAL;
    glDepthMask(GL_TRUE);
    drawOne(Pass::Opaque);
    glDepthMask(GL_FALSE);
    if (stage.options.opaqueOnly) return;

    const bool distorts = has(list, Pass::Distortion);
    const bool softens = std::any_of(list.styles().begin(), list.styles().end(),
                                     [](const Style& style) { return style.render->soft > 0 || style.render->decal; });
    // The host's copy of the depth may lack what has been drawn since, which would show at half resolution.
    stage.depth.isTested =
        usesDepth && std::any_of(list.batches().begin(), list.batches().end(), std::mem_fn(&Batch::isHalfResolution)) &&
        gl::Grab::hasDepth(target);
    const bool needsDepth = usesDepth && (softens || distorts || stage.depth.isTested);
    sceneDepth_ =
        needsDepth ? bindScene(SceneDepthUnit, stage.depth.isTested ? 0 : view.depthTexture, depth_, target) : 0;
    stage.depth.isBound = sceneDepth_ != 0;
    stage.depth.isTested = stage.depth.isTested && stage.depth.isBound;
    if (stage.depth.isBound) stage.depth.rows = depthRowsOf(gl::depthProjection(view.projection, target));

    // The host's copy of the colour has no particles in it, so distorting it would wipe out any that have been drawn.
    const GLuint hostColor = has(list, Pass::Opaque) || !isFirstSlice ? 0 : view.colorTexture;
    const auto distort = [&] {
        if (distorts && bindScene(SceneColorUnit, hostColor, color_, target) != 0) drawOne(Pass::Distortion);
    };
    if (hostColor != 0) distort();
    drawOne(Pass::Transparent);
    if (hostColor == 0) distort();
}

void DrawPasses::drawPass(const Stage& stage) {
    const std::span<const DrawCall> all = calls_.all();
    for (auto next = all.begin(); next != all.end();) {
        const Batch& first = next->first();
        const auto end = std::find_if(next, all.end(), [&first](const DrawCall& call) {
            return call.first().pass != first.pass || call.first().isHalfResolution != first.isHalfResolution;
        });
        const std::span<const DrawCall> calls(std::exchange(next, end), end);
        if (first.pass != stage.pass) continue;
        for (const DrawCall& call : calls) {
            for (const Batch& batch : call.batches) stage.stats.particles += particlesIn(stage.list, batch);
        }
        if (first.isHalfResolution) {
            drawHalved(stage, calls);
        } else if (!isDualSource_ && (stage.pass == Pass::Transparent || stage.pass == Pass::Overlay) &&
                   (stage.options.easesBrightColors || multiplies(stage.list))) {
            drawByChannel(stage, calls);
        } else {
            drawCalls(stage, calls);
        }
    }
}

void DrawPasses::drawHalved(Stage stage, std::span<const DrawCall> calls) {
    HalfResolution& half = half_ ? *half_ : half_.emplace(context_, calls_);
    stage.isHalved = true;
    if (!stage.depth.isTested) stage.depthTest = GL_ALWAYS;
    try {
        stage.viewport = half.begin(stage.target, stage.depth);
        drawCalls(stage, calls);
    } catch (...) {
        half.abandon();
        throw;
    }
    half.end(stage.target, stage.depth);
    stage.stats.drawCalls += HalfResolution::drawCalls;
    context_.state().activate(SceneDepthUnit, GL_TEXTURE_2D, sceneSampler_);
    glBindTexture(GL_TEXTURE_2D, sceneDepth_);
}

void DrawPasses::drawByChannel(Stage stage, std::span<const DrawCall> calls) {
    const glm::bvec4 hostMask = stage.target.colorMask();
    for (int channel = 0; channel < 4; channel++) {
        stage.channel = glm::mat4(1)[channel];
        gl::setColorMask(glm::bvec4(stage.channel));
        if (hostMask[channel]) drawCalls(stage, calls);
    }
    gl::setColorMask(hostMask);
}

void DrawPasses::drawCalls(const Stage& stage, std::span<const DrawCall> calls) {
    const View view =
        stage.pass == Pass::Overlay ? overlayView({stage.viewport.z, stage.viewport.w}) : stage.list.view();
    const gl::Program* current = nullptr;
    for (const DrawCall& call : calls) {
        const Batch& batch = call.first();
        const MaterialProgram* material = materialFor(call);
        const gl::Program& program = material != nullptr ? material->program : programFor(variantOf(call));
        // Compiling leaves another program in use.
        program.use();
        if (std::exchange(current, &program) != &program) {
            setState(stage, call, view);
            setUniforms(program, stage, view);
        }
        if (material != nullptr) {
            program.set("time", batch.time);
            material->uniforms.apply(stage.list.uniforms().subspan(batch.firstUniform, batch.uniformCount),
                                     materialTextures_);
        }
        if (subtracts(batch)) {
            subtract(program, stage, call);
            current = nullptr;
        } else {
            calls_.submit(program, call, tables_);
            stage.stats.drawCalls++;
        }
    }
}

void DrawPasses::subtract(const gl::Program& program, const Stage& stage, const DrawCall& call) {
    context_.state().blend(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    glBlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_FUNC_ADD);
    calls_.submit(program, call, tables_);
    // A float target would keep negative light, which swallows what is added later. So a second draw clamps it to 0.
    glBlendEquationSeparate(GL_MAX, GL_FUNC_ADD);
    program.set("moteMostAdded", 0.0F);
    calls_.submit(program, call, tables_);
    glBlendEquation(GL_FUNC_ADD);
    stage.stats.drawCalls += 2;
}

void DrawPasses::setState(const Stage& stage, const DrawCall& call, const View& view) const {
    gl::StateGuard& state = context_.state();
    glDepthFunc(stage.depthTest);
    if (isDualSource_) {
        state.blend(GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_SRC1_ALPHA);
    } else if (stage.pass == Pass::Distortion) {
        // Alpha carries the coverage here, so the scene's own alpha can't be distorted with its colour.
        state.blend(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        state.blend(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
    if (call.geometry() == Geometry::Meshes) {
        const bool mirrors = glm::determinant(glm::mat2(view.projection)) * glm::determinant(glm::mat3(view.view)) < 0;
        state.keep(GL_FRONT_FACE);
        glFrontFace(mirrors ? GL_CW : GL_CCW);
    }
    // Only the strength of a distortion differs among the flat values of a triangle's vertices.
    if (call.hasStrips && stage.pass == Pass::Distortion) {
        state.keep(GL_PROVOKING_VERTEX);
        glProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    }
}

void DrawPasses::setUniforms(const gl::Program& program, const Stage& stage, const View& view) const {
    const bool isOverlay = stage.pass == Pass::Overlay;
    const DrawOptions& options = stage.options;
    const ListHost& host = ListHost::of(stage.list);
    constexpr float largest = std::numeric_limits<float>::max();
    program.use();
    program.set("moteView", view.view);
    program.set("moteProjection", view.projection);
    program.set("moteDepthRows", stage.depth.rows);
    program.set("moteViewport", glm::vec4(stage.viewport));
    program.set("moteDepthPlane", options.depthPlane ? *options.depthPlane * host.fromList * glm::inverse(view.view)
                                                     : glm::vec4(0, 0, -host.depthScale, 0));
    // An orthographic projection may be an oblique one.
    const glm::vec2 slant = glm::inverse(glm::mat2(view.projection)) * glm::vec2(view.projection[2]);
    program.set("moteTowardsFarEye", glm::normalize(glm::vec3(-slant, 1)));
    program.set("moteSnap", view.isOrthographic() && options.pixelSnap > 0 ? options.pixelSnap : 0);
    program.set("moteEases", options.easesBrightColors);
    program.set("moteDepthRange", isOverlay
                                      ? glm::vec2(-largest, largest)
                                      : glm::clamp(glm::vec2(options.nearest, options.farthest), -largest, largest));
    program.set("moteFadesNear", !isOverlay && !host.isFlat);
    if (hasSurfaces_) program.set("moteNearestDepth", gl::nearestDepthOf(view.projection, stage.target));
    program.set("moteIsLinear", options.linear);
    program.set("moteHasSamples", !stage.isHalved && stage.target.isMultisampled());
    program.set("moteKnowsDepth", stage.depth.isBound);
    program.set("moteChannel", stage.channel);
    // At half resolution the target has floats, so the shader clamps what each particle adds, as the host's 8 bits
    // would.
    program.set("moteMostAdded", stage.isHalved && !options.linear ? 1 : largest);
    lighting_.apply(program);
}

}  // namespace mote::detail
