#include <mote/mesh.h>
#include <mote/shapes.h>

#include "block_context.h"
#include "mesh_sampler.h"

namespace mote {

void MeshShape::describe(Fields& fields) {
    fields.add("file", file)
        .help("OBJ, glTF or GLB, or a built-in mesh. Left out, it is a point until the game gives it a mesh.");
}

Status MeshShape::prepare() {
    sampler = nullptr;
    if (file.path.empty()) return {};
    const Result<Mesh> mesh = loadMesh(file);
    if (!mesh) return mesh.diagnostics();
    auto loaded = std::make_shared<detail::MeshSampler>();
    loaded->assign(mesh.value().positions, mesh.value().indices, true);
    loaded->findVolume();
    sampler = std::move(loaded);
    return mesh.diagnostics();
}

void MeshShape::place(ShapeBlock& block) const {
    const detail::MeshSampler* mesh = block.context->mesh != nullptr ? block.context->mesh : sampler.get();
    if (mesh == nullptr) return;
    const std::array draws{block.random(0), block.random(1), block.random(2), block.random(3)};
    for (std::size_t i = 0; i < block.count; i++) {
        const detail::MeshSampler::Point point =
            mesh->sample(block.from, {draws[0][i], draws[1][i], draws[2][i], draws[3][i]});
        block.position.set(i, point.position);
        if (block.wantsOutward) block.direction.set(i, detail::unitOr(point.normal, glm::vec3(0)));
    }
}

}  // namespace mote
