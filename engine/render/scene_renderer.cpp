#include <mote/scene_renderer.h>

#include <algorithm>
#include <optional>
#include <typeindex>

#include "finish_pass.h"
#include "gl_state_guard.h"
#include "node_access.h"
#include "opaque_pass.h"
#include "shadow_target.h"

namespace mote {
namespace {

void clear(const gl::Target& target, glm::vec3 color, float alpha) {
    constexpr float farthest = 1;
    const glm::vec4 premultiplied(color * alpha, alpha);
    target.bind();
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_COLOR, 0, &premultiplied.x);
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

/// The finishing pass and new targets use the first two texture units, without sampler objects.
void resetTextureUnits(gl::StateGuard& guard) {
    for (const GLuint unit : {1U, 0U}) guard.activate(unit, GL_TEXTURE_2D, 0);
}

/// The scene's own passes set their textures, faces and depth state directly.
void prepareState(gl::StateGuard& guard) {
    constexpr GLenum clipDistances = 8;
    guard.prepareDrawing();
    guard.prepareUploads();
    guard.turnOffMultisampleTricks();
    guard.turnOff(GL_PRIMITIVE_RESTART);
    for (GLenum i = 0; i < clipDistances; i++) guard.turnOff(GL_CLIP_DISTANCE0 + i);
    guard.keep(GL_FRONT_FACE);
    glFrontFace(GL_CCW);
    resetTextureUnits(guard);
}

/// Of the directional lights with shadows, the brightest. Null if there is none.
const LightNode* sunOf(const Scene& scene) {
    const LightNode* sun = nullptr;
    float most = 0;
    detail::NodeAccess::listsOf(scene).lights.forEach([&](const Node& each) {
        const auto& node = static_cast<const LightNode&>(each);
        if (!node.castsShadows || node.type != LightNode::Type::Directional || !(node.shadowDistance > 0)) return;
        const float brightness = glm::length(node.light().color);
        if (brightness > most) sun = &node;
        most = std::max(most, brightness);
    });
    return sun;
}

/// Undoes premultiplied alpha. Additive light over a transparent background has its alpha raised to carry the colour.
Image::Pixel unpremultiplied(Image::Pixel pixel) {
    const int alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
    return alpha == 0 ? pixel : Image::Pixel((glm::ivec3(pixel) * 255 + alpha / 2) / alpha, alpha);
}

}  // namespace

struct SceneRenderer::Data {
    explicit Data(const WarningHandler& onWarning) : opaque(context, onWarning) {}

    gl::Context context;
    detail::OpaquePass opaque;
    detail::FinishPass finish{context};
    std::map<std::type_index, std::unique_ptr<RenderPass>> passes;
    std::optional<gl::Target> sampled;
    std::optional<gl::Target> light;
    std::optional<gl::Target> picture;
    std::optional<detail::ShadowTarget> shadows;
    int samples = 0;
    bool isOpaque = true;
    std::vector<Light> nodeLights;
    std::vector<Light> passLights;

    /// Creates the target again if its size has changed.
    const gl::Target& sized(std::optional<gl::Target>& target, glm::ivec2 size, GLenum format, int count = 1) const {
        return target && target->size() == size ? *target : target.emplace(context, size, format, true, count);
    }

    template <class Visit>
    void forEachPass(const Scene& scene, const WarningHandler& onWarning, Visit visit) {
        for (const std::unique_ptr<SceneSystem>& system : scene.systems()) {
            const auto* drawn = dynamic_cast<const DrawnSystem*>(system.get());
            if (drawn == nullptr) continue;
            std::unique_ptr<RenderPass>& pass = passes[typeid(*drawn)];
            if (!pass) pass = drawn->makePass(onWarning);
            visit(*pass, *drawn);
        }
    }

    const detail::ShadowTarget& shadowTarget(int side) {
        side = std::min(side, context.limits.textureSide);
        return shadows && shadows->side() == side ? *shadows : shadows.emplace(context, side);
    }

    View inLightOf(const Scene& scene, View view, const LightNode* sun) {
        nodeLights.assign(view.lights.begin(), view.lights.end());
        for (Light& given : nodeLights) given.castsShadows = given.castsShadows && sun == nullptr;
        detail::NodeAccess::listsOf(scene).lights.forEach([&](const Node& node) {
            nodeLights.emplace_back(static_cast<const LightNode&>(node).light()).castsShadows = &node == sun;
        });
        view.lights = nodeLights;
        view.ambient = scene.ambient.linear();
        view.fog = {scene.background.linear(), scene.fogDistance};
        return view;
    }
};

SceneRenderer::SceneRenderer(WarningHandler onWarning) : onWarning_(std::move(onWarning)) { data(); }

Result<std::unique_ptr<SceneRenderer>> SceneRenderer::create(WarningHandler onWarning) {
    try {
        return std::make_unique<SceneRenderer>(std::move(onWarning));
    } catch (const Error& error) {
        return error.diagnostics();
    }
}

SceneRenderer::~SceneRenderer() = default;

SceneRenderer::Data& SceneRenderer::data() {
    if (!data_) data_ = std::make_unique<Data>(onWarning_);
    return *data_;
}

void SceneRenderer::contextLost() {
    if (!data_) return;
    data_->context.isLost = true;
    for (const auto& [type, pass] : data_->passes) {
        if (pass) pass->contextLost();
    }
    data_.reset();
}

void SceneRenderer::preload(const Scene& scene) {
    Data& own = data();
    const bool hasShadows = !settings.plain && settings.shadowMapSize > 0 && sunOf(scene) != nullptr;
    if (!settings.plain) {
        gl::StateGuard guard(own.context);
        prepareState(guard);
        detail::NodeAccess::listsOf(scene).meshes.refresh();
        own.opaque.preload(scene, hasShadows);
    }
    own.forEachPass(scene, onWarning_, [hasShadows](RenderPass& pass, const SceneSystem& system) {
        if (hasShadows) pass.expectShadows();
        pass.preload(system);
    });
}

void SceneRenderer::finish(const Scene& scene) {
    data().forEachPass(scene, onWarning_, [](RenderPass& pass, const SceneSystem& system) { pass.finish(system); });
}

RenderStats SceneRenderer::render(const Scene& scene, const View& view, glm::ivec2 size) {
    Data& own = data();
    gl::StateGuard guard(own.context);
    prepareState(guard);
    const auto forEachPass = [&](auto visit) { own.forEachPass(scene, onWarning_, visit); };
    const gl::Target& picture = own.sized(own.picture, size, GL_RGBA8);
    const Color background = scene.background;
    const LightNode* sun = !settings.plain && settings.shadowMapSize > 0 ? sunOf(scene) : nullptr;
    View seen = settings.plain ? view : own.inLightOf(scene, view, sun);
    const detail::ShadowTarget* shadows = sun != nullptr ? &own.shadowTarget(settings.shadowMapSize) : nullptr;
    View lightView;
    if (shadows != nullptr) {
        lightView = shadows->lightViewFor(view, sun->light().position, sun->shadowDistance);
        seen.shadowMap = {shadows->texture(), lightView.projection * lightView.view};
    }
    own.isOpaque = background.a >= 1;
    own.passLights.clear();
    forEachPass([&](RenderPass& pass, const SceneSystem& system) { pass.prepare(system, seen, own.passLights); });

    RenderStats stats;
    const auto drawPass = [&](RenderPass& pass, const SceneSystem&) { pass.draw(!settings.plain, stats); };
    if (settings.plain) {
        clear(picture, {background.r, background.g, background.b}, background.a);
        forEachPass(drawPass);
    } else {
        if (std::exchange(own.samples, settings.samples) != settings.samples) own.sampled.reset();
        const gl::Target& light = own.sized(own.light, size, GL_RGBA16F);
        const gl::Target& canvas =
            settings.samples > 1 ? own.sized(own.sampled, size, GL_RGBA16F, settings.samples) : light;
        detail::NodeAccess::listsOf(scene).meshes.refresh();
        if (shadows != nullptr) {
            shadows->bindAndClear();
            own.opaque.drawShadows(scene, lightView, stats);
            forEachPass(
                [&](RenderPass& pass, const SceneSystem& system) { pass.drawShadowCasters(system, lightView); });
        }
        clear(canvas, background.linear(), background.a);
        own.opaque.draw(scene, seen, own.passLights, stats);
        resetTextureUnits(guard);
        forEachPass(drawPass);
        if (&canvas != &light) canvas.copyTo(light.framebuffer());
        own.finish.draw(light, picture, settings, own.isOpaque);
    }
    forEachPass([&stats](RenderPass& pass, const SceneSystem&) { pass.drawOverlay(stats); });
    return stats;
}

void SceneRenderer::show(glm::ivec2 corner) const { showIn(0, corner); }

void SceneRenderer::showIn(unsigned framebuffer, glm::ivec2 corner) const {
    if (data_ && data_->picture) data_->picture->copyTo(framebuffer, corner);
}

Image SceneRenderer::capture() const {
    if (!data_ || !data_->picture) return {};
    Image image = data_->picture->read();
    for (Image::Pixel& pixel : image.pixels())
        pixel = data_->isOpaque ? Image::Pixel(glm::u8vec3(pixel), 255) : unpremultiplied(pixel);
    return image;
}

}  // namespace mote
