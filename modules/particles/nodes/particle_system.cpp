#include <mote/particle_nodes.h>
#include <mote/particle_renderer.h>

namespace mote {
namespace {

class ParticlePass final : public RenderPass {
public:
    explicit ParticlePass(const WarningHandler& onWarning) : renderer_(onWarning) {}

    void draw(const SceneSystem& system, const View& view, bool linear, RenderStats& stats) override {
        const DrawStats drawn =
            renderer_.draw(static_cast<const ParticleSystem&>(system).world(), view, {.linear = linear});
        stats.particles += drawn.particles;
        stats.particleDrawCalls += drawn.drawCalls;
    }

private:
    ParticleRenderer renderer_;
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
    if (scene.camera != nullptr) world_.setViewers(std::array{scene.camera->view()});
    world_.update(seconds);
    for (const Event& event : world_.events()) {
        EffectNode* node = event.effect.slot < bySlot_.size() ? bySlot_[event.effect.slot] : nullptr;
        if (node != nullptr && node->handle() == event.effect) tell(*node, event);
    }
}

std::unique_ptr<RenderPass> ParticleSystem::makePass(const WarningHandler& onWarning) const {
    return std::make_unique<ParticlePass>(onWarning);
}

}  // namespace mote
