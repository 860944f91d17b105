#pragma once

#include <mote/mesh.h>

#include <optional>

namespace mote {

namespace detail {
struct ModelData;
}

/// A model as its file has it: a tree of bones with meshes, materials, skins and animation clips. It never changes,
/// and copies share their data. A `ModelNode` shows one.
class Model {
public:
    /// A model with nothing in it.
    Model();

    [[nodiscard]] const AssetPath& file() const;
    /// The names of the file's nodes, joints or not, parents first.
    [[nodiscard]] std::vector<std::string_view> bones() const;
    /// A clip that has no name in the file goes by its number, from "0".
    [[nodiscard]] std::vector<std::string_view> clips() const;
    /// In seconds. Nothing if there is no such clip.
    [[nodiscard]] std::optional<float> clipLength(std::string_view clip) const;

    bool operator==(const Model&) const = default;

private:
    friend struct detail::ModelData;
    std::shared_ptr<const detail::ModelData> data_;
};

/// Reads glTF, GLB or OBJ, with the textures and materials that the file names. What Mote can't show of it is named
/// in a warning.
Result<Model> loadModel(const AssetPath& file, const Files& files = {});

}  // namespace mote
