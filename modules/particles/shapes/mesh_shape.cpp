#include <mote/mesh.h>
#include <mote/shapes.h>

#include "block_context.h"
#include "load.h"
#include "mesh_formats.h"
#include "mesh_sampler.h"

namespace mote {

void MeshShape::describe(Fields& fields) {
    fields.add("file", file)
        .role(detail::FieldRole::MeshFile)
        .help("OBJ, glTF or GLB, or a built-in mesh. Left out, the shape is a point until the game gives it a mesh.");
}

Status MeshShape::prepare(const Files& files) {
    sampler = nullptr;
    if (file.path.empty()) return {};
    using Made = detail::Shared<detail::MeshSampler>;
    const Made made = detail::Loading(files)->once<Made>(file.path, [&]() -> Made {
        const Result<Mesh> mesh = detail::loadMesh(file, files, detail::MeshDetail::Shape);
        if (!mesh) return mesh.diagnostics();
        auto loaded = std::make_shared<detail::MeshSampler>();
        loaded->assign(mesh.value().positions, mesh.value().indices, true);
        if (loaded->findVolume()) return {loaded};
        return {loaded,
                {{Severity::Warning, file.path, 0, 0,
                  "it has too many layers to find its volume, so its surface stands in"}}};
    });
    if (made) sampler = made.value();
    return made.diagnostics();
}

void MeshShape::place(ShapeBlock& block) const {
    const std::array draws{block.random(0), block.random(1), block.random(2), block.random(3)};
    block.context->forEachInstance([&](const detail::BlockInstance& instance) {
        const detail::MeshSampler* mesh = instance.mesh != nullptr ? instance.mesh : sampler.get();
        for (std::size_t i = instance.begin; mesh != nullptr && i < instance.end; i++) {
            const detail::MeshSampler::Point point =
                mesh->sample(block.from, {draws[0][i], draws[1][i], draws[2][i], draws[3][i]});
            block.position.set(i, point.position);
            if (block.wantsOutward) block.direction.set(i, detail::unitOr(point.normal, glm::vec3(0)));
        }
    });
}

Glsl MeshShape::glsl() const {
    return {.place = R"(
        // As MeshSampler::tabulate lays them out.
        int pieces = int(meshTable[0].x);
        if (pieces == 0) return;
        vec4 draws = vec4(random(0), random(1), random(2), random(3));
        int low = 0;
        for (int high = pieces - 1; low < high;) {
            int middle = (low + high) / 2;
            if (draws.w < meshTable[1 + middle * 4].w) high = middle; else low = middle + 1;
        }
        vec4 corner = meshTable[1 + low * 4], u = meshTable[2 + low * 4], v = meshTable[3 + low * 4], w = meshTable[4 + low * 4];
        if (u.w != 0.0 && draws.x + draws.y > 1.0) draws.xy = 1.0 - draws.xy;
        birth.position = corner.xyz + u.xyz * draws.x + v.xyz * draws.y + w.xyz * (draws.z * w.w);
        if (birth.wantsOutward) birth.direction = unitOr(w.xyz * (1.0 - w.w), vec3(0));
    )",
            .writes = Writes::Nothing};
}

}  // namespace mote
