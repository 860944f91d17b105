#include <mote/particle_nodes.h>

#include "support/soundness.h"
#include "wild_numbers.h"

using namespace test;

namespace {

/// Makes any call to a scene's nodes, with any arguments.
class SceneAbuser {
public:
    SceneAbuser(Scene& scene, std::uint32_t seed) : scene_(scene), dice_(seed) {}

    void call() {
        const std::vector<std::function<void()>> calls{
            [&] { any<Node>()->add<ModelNode>(dice_.oneIn(5) ? Model() : figure_); },
            [&] { any<Node>()->add<EffectNode>(effect_).play(); },
            [&] { any<Node>()->add<MeshNode>(Mesh::cube()); },
            [&] { any<Node>()->add<ColliderNode>(Collider::mesh(Mesh::plane())); },
            [&] {
                if (dice_.oneIn(3)) any<Node>()->remove();
            },
            [&] { any<Node>()->setParent(*any<Node>(), dice_.oneIn(2)); },
            [&] { any<Node>()->setPosition(dice_.vector()); },
            [&] { any<Node>()->setScale(dice_.vector()); },
            [&] {
                any<Node>()->setBone(dice_.pick({"hand", "body", "", "tail"}));
            },
            [&] { any<Node>()->setUnscaledTime(dice_.oneIn(2)); },
            [&] { static_cast<void>(any<Node>()->setAnimation(animation())); },
            [&] { scene_.timeScale = dice_.oneIn(2) ? 1 : dice_.number(); },
            [&] {
                scene_.seek(dice_.pick({-1.0, 0.1, double{noNumber}}));
            },
            [&] {
                if (auto* model = any<ModelNode>()) animate(*model);
            },
            [&] {
                if (auto* effect = any<EffectNode>()) link(*effect);
            }};
        calls.at(dice_.below(calls.size()))();
    }

    double seconds() { return dice_.seconds(); }

private:
    /// Null if the scene has no such node.
    template <class T>
    T* any() {
        std::vector<T*> all;
        scene_.root().forEach<T>([&all](T& node) { all.push_back(&node); });
        return all.empty() ? nullptr : all[dice_.below(all.size())];
    }

    const char* clip() { return dice_.pick({"wave", "wave", "", "none"}); }
    float moment() { return dice_.oneIn(2) ? 0.05F : dice_.number(); }

    std::optional<NodeAnimation> animation() {
        if (dice_.oneIn(4)) return std::nullopt;
        return NodeAnimation{moment(), dice_.oneIn(2), moment(),
                             Curve<glm::vec3>{{{0, glm::vec3(0)}, {1, dice_.vector()}}}, dice_.vector()};
    }

    void animate(ModelNode& model) {
        switch (dice_.below(4)) {
            case 0: model.seekClip(dice_.number()); break;
            case 1: model.setModel(dice_.oneIn(2) ? Model() : figure_); break;
            default: model.play(clip(), {moment(), dice_.oneIn(2), dice_.oneIn(2) ? 1 : dice_.number()});
        }
        CHECK(std::isfinite(model.clipTime()));
        CHECK((!model.hasJustPassed(clip(), moment()) || !model.model().clips().empty()));
        CHECK_EQ(model.boneTransform("hand").has_value(), !model.model().bones().empty());
    }

    void link(EffectNode& effect) {
        Node* other = dice_.oneIn(5) ? nullptr : any<Node>();
        switch (dice_.below(3)) {
            case 0: effect.followNode(dice_.pick({"target", "none"}), other); break;
            case 1: effect.emitFromNode(other); break;
            default: effect.setCues({{clip(), moment(), moment()}, {clip(), moment()}});
        }
    }

    Scene& scene_;
    WildNumbers dice_;
    Model figure_ = loadModel({MOTE_SOURCE_DIR "/tests/release/1.1/files/figure.gltf"}).value();
    Effect effect_ = emitterOf(
        "max_particles: 50, emission: {rate: 60}, shape: {type: mesh}, start: {speed: 1, inherit_velocity: 1},"
        " affectors: [{type: home, target: $target}, {type: collision, scene: true}]",
        "parameters: {target: [0, 0, 0]}");
};

}  // namespace

TEST_CASE("no calls to nodes, models and keyframes, with any numbers, corrupt a scene") {
    std::size_t particles = 0;
    for (std::uint32_t seed = 0; seed < seedCount(200); seed++) {
        INFO("seed ", seed);
        Scene scene;
        const World& world = scene.system<ParticleSystem>(WorldSettings{.onWarning = [](const Diagnostic&) {}}).world();
        SceneAbuser abuser(scene, seed);
        for (int frame = 0; frame < 20; frame++) {
            for (int i = 0; i < 8; i++) abuser.call();
            scene.update(abuser.seconds());
            std::size_t live = 0;
            for (const EffectHandle handle : world.instances()) live += checkSound(world, handle);
            REQUIRE_EQ(world.liveParticles(), live);
            REQUIRE(std::isfinite(scene.time()));
            particles += live;
        }
    }
    CHECK_GT(particles, 10'000);
}
