#include <mote/scene_renderer.h>

#include <optional>
#include <typeindex>

#include "finish_pass.h"
#include "gl_state_guard.h"
#include "opaque_pass.h"

namespace mote {
namespace {

void clear(const gl::Target& target, glm::vec4 color) {
    constexpr float farthest = 1;
    target.bind();
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_COLOR, 0, &color.x);
    glClearBufferfv(GL_DEPTH, 0, &farthest);
}

/// Makes it anew if its size has changed.
const gl::Target& sized(std::optional<gl::Target>& target, glm::ivec2 size, GLenum format, int samples = 1) {
    return target && target->size() == size ? *target : target.emplace(size, format, true, samples);
}

}  // namespace

struct SceneRenderer::Data {
    WarningHandler onWarning;
    detail::OpaquePass opaque;
    detail::FinishPass finish;
    std::map<std::type_index, std::unique_ptr<RenderPass>> passes;
    std::optional<gl::Target> sampled;
    std::optional<gl::Target> light;
    std::optional<gl::Target> picture;
    int samples = 0;

    void drawPasses(const Scene& scene, const View& view, bool linear, RenderStats& stats) {
        for (const std::unique_ptr<SceneSystem>& system : scene.systems()) {
            const auto* drawn = dynamic_cast<const DrawnSystem*>(system.get());
            if (drawn == nullptr) continue;
            std::unique_ptr<RenderPass>& pass = passes[typeid(*drawn)];
            if (!pass) pass = drawn->makePass(onWarning);
            pass->draw(*drawn, view, linear, stats);
        }
    }
};

SceneRenderer::SceneRenderer(WarningHandler onWarning) {
    gl::initialize();
    data_ = std::make_unique<Data>();
    data_->onWarning = std::move(onWarning);
}

SceneRenderer::~SceneRenderer() = default;

RenderStats SceneRenderer::render(const Scene& scene, const View& view, glm::ivec2 size) {
    Data& data = *data_;
    const gl::StateGuard guard;
    const gl::Target& picture = sized(data.picture, size, GL_RGBA8);
    const Color background = scene.background;
    RenderStats stats;
    if (settings.plain) {
        clear(picture, {background.r, background.g, background.b, background.a});
        data.drawPasses(scene, view, false, stats);
        return stats;
    }

    if (std::exchange(data.samples, settings.samples) != settings.samples) data.sampled.reset();
    const gl::Target& light = sized(data.light, size, GL_RGBA16F);
    const gl::Target& canvas = settings.samples > 1 ? sized(data.sampled, size, GL_RGBA16F, settings.samples) : light;
    clear(canvas, {background.linear(), 1});
    stats.meshes = data.opaque.draw(scene, view);
    data.drawPasses(scene, view, true, stats);
    if (&canvas != &light) canvas.copyTo(light.framebuffer());
    data.finish.draw(light, picture, settings);
    return stats;
}

void SceneRenderer::show() const {
    if (data_->picture) data_->picture->copyTo(0);
}

Image SceneRenderer::capture() const { return data_->picture ? data_->picture->read() : Image(); }

}  // namespace mote
