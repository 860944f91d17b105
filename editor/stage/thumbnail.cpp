#include "thumbnail.h"

#include "box.h"
#include "framing.h"
#include "ground_grid.h"
#include "model_player.h"
#include "node_access.h"

namespace mote::editor {
namespace {

constexpr glm::ivec2 thumbnailSize(160, 120);
constexpr std::size_t mostParticles = 50'000;

/// A box around the particles and the models.
Box contentOf(const Preview& preview) {
    std::optional<Box> box;
    for (const EffectNode* node : preview.effects()) {
        const std::vector<Particle> particles = node->particles();
        for (const Particle& particle : particles)
            detail::include(box, particle.position - particle.size / 2, particle.position + particle.size / 2);
        // Rings and beams reach beyond their particles.
        const std::optional<Box> bounds = node->world().bounds(node->handle());
        if (bounds && particles.size() < 4)
            detail::include(box, glm::mix(bounds->min, bounds->max, 0.28F), glm::mix(bounds->min, bounds->max, 0.72F));
    }
    preview.scene().root().forEach<ModelNode>([&box](const ModelNode& node) {
        Mesh posed;
        detail::NodeAccess::playerOf(node).pose.writeSurface(detail::ModelData::of(node.model()), posed.positions,
                                                             posed.indices);
        for (const glm::vec3 position : posed.positions) detail::include(box, position, position);
    });
    return box.value_or(tools::emptyStage);
}

}  // namespace

std::optional<Image> thumbnailOf(const Document& document, const Registry& registry, Stage stage,
                                 SceneRenderer& renderer) {
    Preview preview(registry);
    preview.show(document, {.stage = stage});
    if (!Status(preview.problems())) return std::nullopt;
    const double length = std::min(preview.length(), 4.0);
    std::pair<std::size_t, double> fullest(0, length * 0.3);
    for (const double fraction : {0.3, 0.45, 0.15}) {
        preview.seek(length * fraction);
        const std::size_t count = preview.world().liveParticles();
        if (count > mostParticles) return std::nullopt;
        if (count > fullest.first) fullest = {count, preview.time()};
    }
    preview.seek(fullest.second);

    Scene& scene = preview.scene();
    scene.system<GroundGrid>().isShown = false;
    Camera own;
    Camera& camera = scene.camera != nullptr ? *scene.camera : own;
    camera.aspect = static_cast<float>(thumbnailSize.x) / thumbnailSize.y;
    if (scene.camera == nullptr) {
        const Box box = contentOf(preview);
        const glm::vec3 middle = tools::middleOf(box);
        camera.fieldOfView = 30;
        tools::aim(camera, box, tools::eyeToSee(box, camera, middle, glm::normalize(glm::vec3(0.4F, 0.5F, 1))), middle);
    }
    renderer.settings.plain = false;
    renderer.render(scene, camera.view(), thumbnailSize);
    return renderer.capture();
}

}  // namespace mote::editor
