#include <mote/particle_nodes.h>
#include <mote/particle_renderer.h>

#include <algorithm>

#include "effect_links.h"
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
    void drawShadowCasters(const SceneSystem& system, const View& lightView) override {
        renderer_.draw(worldOf(system), lightView, {.linear = true, .opaqueOnly = true});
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
    void expectShadows() override { renderer_.expectShadows(); }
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

/// Keeps a world's events from its handler, for its scope.
class Silence {
public:
    explicit Silence(World& world)
        : events_(detail::Simulation::of(world).events), handler_(std::move(events_.handler)) {}
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence() { events_.handler = std::move(handler_); }

private:
    detail::EventQueue& events_;
    std::shared_ptr<const detail::EventQueue::Handler> handler_;
};

void tell(EffectNode& node, const Event& event, bool isSeeking) {
    // The callbacks are copied before the call, since a callback may replace itself.
    if (event.type != Event::Type::Finished) {
        if (const auto callback = node.onEvent; callback && !isSeeking) callback(event);
        return;
    }
    if (const auto callback = node.onFinished; callback && !isSeeking) callback();
    if (node.removeWhenFinished && node.state() == PlayState::Finished) node.remove();
}

}  // namespace

void ParticleSystem::update(Scene& scene, double seconds) {
    // Restoring a snapshot brings back old transforms, so the nodes' current ones are sent again.
    if (const std::uint64_t restores = detail::Simulation::of(world_).restores;
        std::exchange(restores_, restores) != restores) {
        for (WorldNode* node : nodes_) node->synchronize();
        timeScale_ = world_.timeScale();
    }
    moved_.drain([](Node& node) { static_cast<WorldNode&>(node).synchronize(); });
    linked_.closeGaps();
    linked_.forEach([](Node& each) {
        auto& node = static_cast<EffectNode&>(each);
        node.links_->obeyCues(node);
        node.links_->updateParameters(node);
        if (node.state() == PlayState::Playing) node.links_->updateSurface(node);
    });
    viewers_.clear();
    if (scene.camera != nullptr) viewers_.push_back(scene.camera->view());
    for (const Camera* camera : scene.otherCameras) viewers_.push_back(camera->view());
    if (!viewers_.empty()) world_.setViewers(viewers_);
    const float timeScale = scene.isSeeking() ? 1 : (scene.timeScale > 0 ? std::min(scene.timeScale, 100.0F) : 0);
    if (std::exchange(timeScale_, timeScale) != timeScale) world_.setTimeScale(timeScale);
    if (scene.isSeeking()) {
        const Silence silence(world_);
        world_.update(seconds);
    } else {
        world_.update(timeScale == 1 ? seconds : scene.unscaledSeconds());
    }
    tellEvents(scene.isSeeking());
}

void ParticleSystem::rewindScene(Scene& /*scene*/) {
    // A partly elapsed tick would advance the restarted particles, so the world first finishes that tick.
    const Silence silence(world_);
    if (world_.timeSinceTick() > 0) world_.update(1.0 / world_.tickRate() - world_.timeSinceTick());
    for (WorldNode* node : nodes_) node->rewindInWorld();
}

void ParticleSystem::tellEvents(bool isSeeking) {
    // Events are delivered from a copy, which survives a callback that throws, or that updates the world itself.
    untold_.erase(untold_.begin(), untold_.begin() + static_cast<std::ptrdiff_t>(std::exchange(told_, 0)));
    if (const std::size_t count = untold_.size() + world_.events().size(); count > untold_.capacity())
        untold_.reserve(4 * count);
    untold_.insert(untold_.end(), world_.events().begin(), world_.events().end());
    while (told_ < untold_.size()) {
        const Event& event = untold_[told_++];
        EffectNode* node = event.effect.slot < bySlot_.size() ? bySlot_[event.effect.slot] : nullptr;
        if (node != nullptr && node->handle() == event.effect) tell(*node, event, isSeeking);
    }
}

void ParticleSystem::shiftOrigin(glm::vec3 newOrigin) {
    world_.shiftOrigin(newOrigin);
    // The scene has moved the overlay nodes along with the rest. Their positions are in pixels, so that is undone.
    for (EffectNode* node : bySlot_) {
        if (node == nullptr || !detail::EffectProgram::of(node->effect()).isOverlay()) continue;
        node->setPosition(node->position() + glm::inverse(glm::mat3(node->parent()->worldTransform())) * newOrigin);
    }
}

std::unique_ptr<RenderPass> ParticleSystem::makePass(const WarningHandler& onWarning) const {
    return std::make_unique<ParticlePass>(onWarning);
}

template class SurroundingNode<Collider>;
template class SurroundingNode<ForceField>;

}  // namespace mote
