#include <mote/surroundings.h>

#include "load.h"
#include "mesh_formats.h"
#include "reader.h"
#include "triangle_tree.h"

namespace mote {

Collider Collider::mesh(const Mesh& shape) {
    return {.type = Type::Mesh, .triangles = std::make_shared<detail::TriangleTree>(shape)};
}

Status Collider::prepare(const Files& files) {
    if (type != Type::Mesh || file.path.empty()) return {};
    using Made = detail::Shared<detail::TriangleTree>;
    const Made made = detail::Loading(files)->once<Made>(file.path, [&]() -> Made {
        const Result<Mesh> loaded = detail::loadMesh(file, files, detail::MeshDetail::Shape);
        if (!loaded) return loaded.diagnostics();
        return mesh(loaded.value()).triangles;
    });
    if (made) triangles = made.value();
    return made.diagnostics();
}

void Collider::describe(Fields& fields) {
    if (type == Type::Mesh) {
        fields.add("file", file)
            .role(detail::FieldRole::MeshFile)
            .help("OBJ, glTF or GLB, or a built-in mesh. A scene may leave this out, to use the mesh or model above.");
    } else if (type == Type::Plane) {
        fields.add("point", center).point().unit("m").help("Any point on the plane.");
        fields.add("normal", normal).help("Points away from the solid side.");
        fields.require(normal != glm::vec3(0), "normal", "'normal' can't be [0, 0, 0]");
    } else if (type == Type::Capsule) {
        fields.add("start", start).point().unit("m").help("The centre of one round end.");
        fields.add("end", end).point().unit("m").help("The centre of the other round end.");
    } else {
        fields.add("center", center).point().unit("m").help("The centre of the collider.");
    }
    if (type == Type::Box)
        fields.add("size", size).unit("m").atLeast(0).help("The full width, height and depth of the box.");
    if (type == Type::Sphere || type == Type::Capsule)
        fields.add("radius", radius).unit("m").atLeast(0).help("Half the width of the collider.");
}

void ForceField::describe(Fields& fields) {
    fields.add("type", type).help("The kind of force.");
    fields.add("direction", direction).help("The direction of a wind or a push, or the axis of a vortex.");
    fields.add("strength", strength).help("In m/s for wind, and in m/s² for the other types.");
    fields.add("radius", radius).unit("m").above(0).orForever().help("The force fades evenly to 0 at this distance.");
    fields.require(direction != glm::vec3(0), "direction", "'direction' can't be [0, 0, 0]");
}

const detail::FieldType& detail::fieldType(Tag<Collider> /*tag*/) {
    static constexpr std::array<std::string_view, 5> names{"plane", "sphere", "box", "capsule", "mesh"};
    static constexpr FieldType type{
        .kind = FieldType::Kind::Record,
        .describe = [](void* collider, Fields& fields) { static_cast<Collider*>(collider)->describe(fields); },
        .defaults = [](const void* like) -> std::shared_ptr<void> {
            return std::make_shared<Collider>(Collider{.type = static_cast<const Collider*>(like)->type});
        },
        .select =
            [](const Data& map, void* collider, Reader& reader) {
                const auto index = reader.readType(map, names, "collider");
                static_cast<Collider*>(collider)->type = static_cast<Collider::Type>(index.value_or(0));
                return index.has_value();
            },
        .typeName =
            [](const void* collider) {
                return names.at(static_cast<std::size_t>(static_cast<const Collider*>(collider)->type));
            }};
    return type;
}

}  // namespace mote
