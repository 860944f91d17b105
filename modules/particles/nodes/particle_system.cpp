#include <mote/particle_nodes.h>
#include <mote/particle_renderer.h>

#include <algorithm>

#include "simulation.h"

namespace mote {
namespace {

class ParticlePass final : public RenderPass {
public:
    explicit ParticlePass(const WarningHandler& onWarning) : renderer_({.onWarning = onWarning}) {}

    void prepare(const SceneSystem& system, const View& view, std::vector<Light>& lights) override {
        renderer_.simulate(worldOf(system));
        list_.build(worldOf(system), view);
        lights.insert(lights.end(), list_.lights().begin(), list_.lights().end());
    }
    void draw(bool linear, RenderStats& stats) override { drawWith({.linear = linear, .overlay = false}, stats); }
    void drawOverlay(RenderStats& stats) override { drawWith({.world = false}, stats); }

    void preload(const SceneSystem& system) override {
        const detail::Simulation& simulation = detail::Simulation::of(worldOf(system));
        for (const detail::Instance& instance : simulation.state.instances.all()) {
            const bool asksGpu = std::any_of(instance.emitters.begin(), instance.emitters.end(),
                                             [](const detail::Emitter& each) { return each.asked == Backend::Gpu; });
            const Backend usual = simulation.settings.backend;
            if (instance.handle.serial != 0)
                renderer_.preload(instance.effect, asksGpu && usual == Backend::Auto ? Backend::Gpu : usual);
        }
        renderer_.simulate(worldOf(system));
    }
    void finish(const SceneSystem& system) override { renderer_.finish(worldOf(system)); }
    void contextLost() override { renderer_.contextLost(); }

private:
    static const World& worldOf(const SceneSystem& system) {
        return static_cast<const ParticleSystem&>(system).world();
    }

    void drawWith(const DrawOptions& options, RenderStats& stats) {
        const DrawStats drawn = renderer_.draw(list_, options);
        stats.particles += drawn.particles;
        stats.particleDrawCalls += drawn.drawCalls;
    }

    ParticleRenderer renderer_;
    DrawList list_;
};

void tell(EffectNode& node, const Event& event) {
    // Through copies, since a callback may replace itself.
    if (event.type != Event::Type::Finished) {
        if (const auto callback = node.onEvent) callback(event);
        return;
    }
    if (const auto callback = node.onFinished) callback();
    if (node.removeWhenFinished && node.state() == PlayState::Finished) node.remove();
}

}  // namespace

void ParticleSystem::update(Scene& scene, double seconds) {
    for (WorldNode* node : nodes_) node->synchronize();
    viewers_.clear();
    if (scene.camera != nullptr) viewers_.push_back(scene.camera->view());
    for (const Camera* camera : scene.otherCameras) viewers_.push_back(camera->view());
    if (!viewers_.empty()) world_.setViewers(viewers_);
    world_.update(seconds);
    // From a copy, which outlasts a callback that throws, or that updates the world itself.
    untold_.erase(untold_.begin(), untold_.begin() + static_cast<std::ptrdiff_t>(std::exchange(told_, 0)));
    if (const std::size_t count = untold_.size() + world_.events().size(); count > untold_.capacity())
        untold_.reserve(4 * count);
    untold_.insert(untold_.end(), world_.events().begin(), world_.events().end());
    while (told_ < untold_.size()) {
        const Event& event = untold_[told_++];
        EffectNode* node = event.effect.slot < bySlot_.size() ? bySlot_[event.effect.slot] : nullptr;
        if (node != nullptr && node->handle() == event.effect) tell(*node, event);
    }
}

void ParticleSystem::shiftOrigin(glm::vec3 newOrigin) {
    world_.shiftOrigin(newOrigin);
    // The scene has moved the overlay nodes along with all the rest, but their places are in pixels.
    for (EffectNode* node : bySlot_) {
        if (node == nullptr || !detail::EffectProgram::of(node->effect()).isOverlay()) continue;
        node->setPosition(node->position() + glm::inverse(glm::mat3(node->parent()->worldTransform())) * newOrigin);
    }
}

std::unique_ptr<RenderPass> ParticleSystem::makePass(const WarningHandler& onWarning) const {
    return std::make_unique<ParticlePass>(onWarning);
}

}  // namespace mote
