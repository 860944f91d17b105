#include <fmt/format.h>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <numeric>
#include <set>

#include "gltf_document.h"
#include "scalar_text.h"

namespace mote::detail {
namespace gltf {
namespace {

constexpr std::size_t noBone = std::numeric_limits<std::size_t>::max();

std::vector<std::uint32_t> trianglesOf(const std::vector<std::uint32_t>& indices, int mode) {
    const bool isStrip = mode == TINYGLTF_MODE_TRIANGLE_STRIP;
    const bool isFan = mode == TINYGLTF_MODE_TRIANGLE_FAN;
    requireSizeLimits(0, isStrip || isFan ? indices.size() : indices.size() / 3);
    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < indices.size(); i += isStrip || isFan ? 1 : 3) {
        const std::size_t swap = isStrip ? i % 2 : 0;
        triangles.insert(triangles.end(), {indices[isFan ? 0 : i], indices[i + 1 + swap], indices[i + 2 - swap]});
    }
    return triangles;
}

glm::vec4 saturated(glm::vec4 numbers) {
    for (int i = 0; i < 4; i++) numbers[i] = numbers[i] > 0 ? std::min(numbers[i], 1.0F) : 0;
    return numbers;
}

Bone boneOfNode(const tinygltf::Node& node) {
    Bone bone{node.name};
    for (const std::vector<double>* numbers : {&node.matrix, &node.translation, &node.rotation, &node.scale}) {
        for (const double number : *numbers) require(std::abs(number) < 1e30, "a node is absurdly far away, or large");
    }
    if (node.matrix.size() == 16) bone.matrix = glm::make_mat4(node.matrix.data());
    if (node.translation.size() == 3) bone.rest.position = glm::make_vec3(node.translation.data());
    if (node.scale.size() == 3) bone.rest.scale = glm::make_vec3(node.scale.data());
    if (node.rotation.size() == 4) {
        const glm::vec4 parts = glm::make_vec4(node.rotation.data());
        bone.rest.rotation = glm::quat(parts.w, glm::vec3(parts));
    }
    return bone;
}

class ModelReader {
public:
    ModelReader(const std::string& bytes, MeshReading& reading)
        : reading_(reading), file_(parse(bytes, reading)), boneOf_(file_.nodes.size(), noBone) {}

    ModelData read() && {
        if (reading_.level != MeshDetail::Shape) mappings_ = readMaterials(file_, reading_, model_);
        model_.meshes.resize(file_.meshes.size());
        isMeshRead_.resize(file_.meshes.size());
        readTree();
        readSkins();
        if (reading_.level != MeshDetail::Model) return std::move(model_);

        require(model_.bones.size() <= maxModelBones, "it has more than 20,000 nodes");
        for (std::vector<Primitive>& primitives : model_.meshes)
            std::for_each(primitives.begin(), primitives.end(), addFlatNormals);
        readClips(file_, boneOf_, reading_, model_);
        warnOfTheRest();
        return std::move(model_);
    }

private:
    /// Adds the scene's nodes as bones, breadth first, and then the nodes outside the scene, which may be joints.
    void readTree() {
        if (file_.scenes.empty() && (file_.nodes.empty() || reading_.level != MeshDetail::Model)) {
            file_.skins.clear();
            for (int mesh = 0; mesh < std::ssize(file_.meshes); mesh++) model_.bones.push_back({.mesh = useMesh(mesh)});
            return;
        }
        if (!file_.scenes.empty()) addTrees(itemAt(file_.scenes, std::max(file_.defaultScene, 0)).nodes, true);
        std::set<int> children;
        for (const tinygltf::Node& node : file_.nodes) children.insert(node.children.begin(), node.children.end());
        std::vector<int> roots;
        for (int node = 0; node < std::ssize(file_.nodes); node++) {
            if (itemAt(boneOf_, node) == noBone && !children.contains(node)) roots.push_back(node);
        }
        addTrees(roots, file_.scenes.empty());
        require(std::count(boneOf_.begin(), boneOf_.end(), noBone) == 0, "its nodes don't form a tree");
    }

    void addTrees(const std::vector<int>& roots, bool areShown) {
        std::vector<std::pair<int, std::optional<std::size_t>>> open;
        open.reserve(roots.size());
        for (const int root : roots) open.emplace_back(root, std::nullopt);
        for (std::size_t i = 0; i < open.size(); i++) {
            const auto [index, parent] = open[i];
            const tinygltf::Node& node = itemAt(file_.nodes, index);
            if (itemAt(boneOf_, index) != noBone) {
                // A scene may list a node whose parent is outside the scene.
                require(!areShown, "its nodes don't form a tree");
                continue;
            }
            boneOf_[static_cast<std::size_t>(index)] = model_.bones.size();
            for (const int child : node.children) open.emplace_back(child, model_.bones.size());
            Bone bone = boneOfNode(node);
            bone.parent = parent;
            if (node.mesh >= 0 && areShown) bone.mesh = useMesh(node.mesh);
            if (node.skin >= 0 && bone.mesh)
                bone.skin = static_cast<std::size_t>(&itemAt(file_.skins, node.skin) - file_.skins.data());
            model_.bones.push_back(std::move(bone));
        }
    }

    std::size_t useMesh(int index) {
        const std::vector<tinygltf::Primitive>& sources = itemAt(file_.meshes, index).primitives;
        require((primitives_ += sources.size()) <= mostData, "its nodes have too many primitives");
        const auto place = static_cast<std::size_t>(index);
        for (std::size_t i = 0; !isMeshRead_[place] && i < sources.size(); i++) {
            if (std::optional<Primitive> primitive = readPrimitive(sources[i]))
                model_.meshes[place].push_back(std::move(*primitive));
        }
        isMeshRead_[place] = true;
        for (const Primitive& primitive : model_.meshes[place]) {
            requireSizeLimits(shownVertices_ += primitive.mesh->positions.size(),
                              shownTriangles_ += primitive.indexCount / 3);
        }
        return place;
    }

    /// Empty if the primitive has no such attribute.
    [[nodiscard]] std::vector<glm::vec4> attributeOf(const tinygltf::Primitive& source, const std::string& name,
                                                     int fewest, int most) const {
        const auto found = source.attributes.find(name);
        if (found == source.attributes.end()) return {};
        return readVectors(file_, found->second, fewest, most);
    }

    std::optional<Primitive> readPrimitive(const tinygltf::Primitive& source) {
        if (source.mode >= 0 && source.mode < TINYGLTF_MODE_TRIANGLES) {
            if (reading_.level == MeshDetail::Model)
                reading_.warn("points and lines aren't supported, and are left out");
            return std::nullopt;
        }
        if (!source.targets.empty() && reading_.level == MeshDetail::Model)
            reading_.warn("morph targets aren't supported, and are left out");
        const std::vector<glm::vec4> positions = attributeOf(source, "POSITION", 3, 3);
        const std::size_t count = positions.size();
        Mesh mesh{{positions.begin(), positions.end()}};
        mesh.indices.resize(count);
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
        mesh.indices = trianglesOf(source.indices >= 0 && count > 0 ? readIndices(file_, source.indices) : mesh.indices,
                                   source.mode);
        if (mesh.indices.empty()) return std::nullopt;
        requireDrawable(mesh);

        Primitive primitive{.indexCount = static_cast<std::uint32_t>(mesh.indices.size()),
                            .bounds = boundsOf(mesh.positions)};
        const bool hasMaterial = source.material >= 0 && reading_.level != MeshDetail::Shape;
        const UvMapping mapping = hasMaterial ? itemAt(mappings_, source.material) : UvMapping();
        if (hasMaterial) primitive.material = source.material;
        for (const glm::vec4 uv : attributeOf(source, fmt::format("TEXCOORD_{}", mapping.set), 2, 2))
            mesh.uvs.emplace_back(mapping.transform * glm::vec3(uv));
        mesh.uvs.resize(count, glm::vec2(0));
        for (const glm::vec4 normal : attributeOf(source, "NORMAL", 3, 3)) mesh.normals.emplace_back(normal);
        if (mesh.normals.size() != count) mesh.normals.clear();
        for (const glm::vec4 color : attributeOf(source, "COLOR_0", 3, 4))
            mesh.colors.push_back(glm::convertLinearToSRGB(saturated(color)));
        if (!mesh.colors.empty()) mesh.colors.resize(count, glm::vec4(1));
        primitive.weights = weightsOf(source, count);
        primitive.mesh = std::make_shared<const Mesh>(std::move(mesh));
        return primitive;
    }

    std::vector<VertexWeights> weightsOf(const tinygltf::Primitive& source, std::size_t count) {
        const std::vector<glm::vec4> joints = attributeOf(source, "JOINTS_0", 4, 4);
        const std::vector<glm::vec4> weights = attributeOf(source, "WEIGHTS_0", 4, 4);
        if (joints.empty() || weights.empty()) return {};
        require(joints.size() == count && weights.size() == count, "a skinned mesh lacks the weights of some vertices");
        if (source.attributes.contains("JOINTS_1")) reading_.warn("only the first four joints of each vertex move it");
        std::vector<VertexWeights> all;
        for (std::size_t i = 0; i < count; i++) {
            require(glm::all(glm::lessThan(glm::abs(joints[i]), glm::vec4(1e6F))),
                    "a vertex names a joint that isn't there");
            const glm::vec4 own = saturated(weights[i]);
            const float sum = own.x + own.y + own.z + own.w;
            // A joint index without weight may be any number, so it is set to 0.
            all.push_back({glm::uvec4(glm::abs(joints[i])) * glm::uvec4(glm::greaterThan(own, glm::vec4(0))),
                           sum > 1e-9F ? own / sum : glm::vec4(1, 0, 0, 0)});
        }
        return all;
    }

    void readSkins() {
        std::size_t joints = 0;
        for (const tinygltf::Skin& source : file_.skins) {
            Skin& skin = model_.skins.emplace_back(Skin{.firstJoint = joints});
            require((joints += source.joints.size()) <= maxModelBones, "its skins have more than 20,000 joints");
            for (const int node : source.joints) skin.joints.push_back({itemAt(boneOf_, node)});
            if (source.inverseBindMatrices < 0) continue;
            const std::vector<glm::mat4> matrices = readMatrices(file_, source.inverseBindMatrices);
            require(matrices.size() >= skin.joints.size(), "a skin lacks the bind matrices of some joints");
            for (std::size_t i = 0; i < skin.joints.size(); i++) skin.joints[i].inverseBind = matrices[i];
        }
        for (const Bone& bone : model_.bones) {
            if (!bone.skin || !bone.mesh) continue;
            for (const Primitive& primitive : model_.meshes[*bone.mesh]) addReach(primitive, model_.skins[*bone.skin]);
        }
    }

    static void addReach(const Primitive& primitive, Skin& skin) {
        for (std::size_t vertex = 0; vertex < primitive.weights.size(); vertex++) {
            const VertexWeights& own = primitive.weights[vertex];
            for (int i = 0; i < 4; i++) {
                require(own.joints[i] < skin.joints.size(), "a vertex names a joint that isn't there");
                if (own.weights[i] > 0) skin.joints[own.joints[i]].reach.add(primitive.mesh->positions[vertex]);
            }
        }
    }

    void warnOfTheRest() {
        static constexpr std::array<std::string_view, 4> known{
            "KHR_texture_transform", "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_mesh_quantization"};
        for (const std::string& name : file_.extensionsUsed) {
            if (std::find(known.begin(), known.end(), name) == known.end())
                reading_.warn(fmt::format("the extension {} isn't supported, and is left out", quoteFile(name)));
        }
        if (shownTriangles_ == 0) reading_.warn("it has no triangles");
        if (!file_.cameras.empty()) reading_.warn("its cameras are left out");
        if (file_.scenes.size() > 1) reading_.warn("of its scenes, only the default one is shown");
    }

    MeshReading& reading_;
    tinygltf::Model file_;
    std::vector<std::size_t> boneOf_;
    std::vector<UvMapping> mappings_;
    std::vector<bool> isMeshRead_;
    std::size_t primitives_ = 0;
    std::size_t shownVertices_ = 0;
    std::size_t shownTriangles_ = 0;
    ModelData model_;
};

}  // namespace
}  // namespace gltf

ModelData readGltf(const std::string& bytes, MeshReading& reading) { return gltf::ModelReader(bytes, reading).read(); }

}  // namespace mote::detail
