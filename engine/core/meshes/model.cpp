#include "mesh_formats.h"

namespace mote {
namespace detail {

Model ModelData::share(ModelData data) {
    Model model;
    model.data_ = std::make_shared<const ModelData>(std::move(data));
    return model;
}

const Clip* ModelData::findClip(std::string_view name) const {
    const auto found = std::find_if(clips.begin(), clips.end(), [name](const Clip& clip) { return clip.name == name; });
    return found != clips.end() ? &*found : nullptr;
}

std::optional<std::size_t> ModelData::findBone(std::string_view name) const {
    for (std::size_t i = 0; i < bones.size() && !name.empty(); i++) {
        if (bones[i].name == name) return i;
    }
    return std::nullopt;
}

ModelData modelOf(Mesh mesh) {
    const auto shared = std::make_shared<const Mesh>(std::move(mesh));
    const Bounds bounds = boundsOf(shared->positions);
    ModelData model{.bones = {{.mesh = 0}}};
    std::vector<Primitive>& primitives = model.meshes.emplace_back();
    for (const Submesh& part : shared->submeshes) {
        primitives.push_back({shared, part.firstIndex, part.indexCount, model.materials.size(), {}, bounds});
        model.materials.push_back(materialOf(part));
    }
    if (primitives.empty())
        primitives.push_back({shared, 0, static_cast<std::uint32_t>(shared->indices.size()), {}, {}, bounds});
    return model;
}

ModelMaterial materialOf(const Submesh& part) {
    return {.color = {part.color.linear(), part.color.a}, .alphaCutoff = part.alphaCutoff, .colorMap = {part.texture}};
}

}  // namespace detail

Model::Model() : data_(std::make_shared<const detail::ModelData>()) {}

const AssetPath& Model::file() const { return data_->file; }

std::vector<std::string_view> Model::bones() const {
    std::vector<std::string_view> names;
    for (const detail::Bone& bone : data_->bones) {
        if (!bone.name.empty()) names.emplace_back(bone.name);
    }
    return names;
}

std::vector<std::string_view> Model::clips() const {
    std::vector<std::string_view> names;
    names.reserve(data_->clips.size());
    for (const detail::Clip& clip : data_->clips) names.emplace_back(clip.name);
    return names;
}

std::optional<float> Model::clipLength(std::string_view clip) const {
    const detail::Clip* found = data_->findClip(clip);
    return found != nullptr ? std::optional(found->length) : std::nullopt;
}

}  // namespace mote
